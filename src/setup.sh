# What the run.sh scripts share. They set `root` and then source this.

library_packages="g++ cmake ninja-build nlohmann-json3-dev"
program_packages="$library_packages libcli11-dev libfmt-dev"
gui_packages="libsfml-dev libimgui-dev libfontconfig-dev pkg-config libgl1-mesa-dri fonts-dejavu-core"
jobs=$(getconf _NPROCESSORS_ONLN)

say() {
    echo "$*" >&2
}

# Prints those of the named packages that are not installed. Without apt it prints none, and CMake names what it lacks.
missing_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || printf ' %s' "$package"
    done
}

is_on_offer() {
    LC_ALL=C apt-cache policy "$1" | grep -q 'Candidate: [0-9]'
}

# Installs those of the named packages that are missing, and says so first.
install_packages() {
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    say "These packages are missing, and will be installed with apt-get:$missing"
    as_root=
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
        command -v sudo >/dev/null || {
            say "That needs root, and there is no sudo. As root, run: apt-get install$missing"
            return 1
        }
    fi
    if [ -z "${has_updated:-}" ]; then
        has_updated=yes
        $as_root apt-get update -qq >&2 || say "Some package lists could not be updated; trying with those that are there."
    fi
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >&2
}

# install_for PART PACKAGE...     A package that cannot be had costs only that part.
install_for() {
    part=$1
    shift
    # Lists that are there already tell what the system lacks, with no password and no download.
    if [ -n "$(missing_packages "$@")" ] && apt-get indextargets 2>/dev/null | grep -q '^Identifier: Packages'; then
        for package in $(missing_packages "$@"); do
            is_on_offer "$package" || {
                say "This system has no package $package, so it goes without $part."
                return 0
            }
        done
    fi
    install_packages "$@" || say "Could not install$(missing_packages "$@"), so it may go without $part."
}

install_for_program() {
    install_packages $program_packages
    install_for "importing .tmx maps and .xlsx workbooks" libpugixml-dev libzip-dev
    install_for "the demo and the editor" $gui_packages
    install_for "Korean and Japanese letters in the windows" fonts-nanum fonts-droid-fallback
}

install_for_tests() {
    install_for_program
    install_packages catch2
    install_for "the property tests" librapidcheck-dev
    install_for "the window tests" xvfb xauth xdotool xclip x11-xserver-utils
    install_for "the C# tests" mono-mcs
}

# CMake's options for MinGW.
for_windows="-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix"

# install_from_conda FOLDER PACKAGE     For what Debian lacks, or has too old.
install_from_conda() {
    [ ! -d "$1" ] || return 0
    command -v micromamba >/dev/null || { say "This needs $2: put it on the PATH, or install micromamba, which fetches it." && return 1; }
    say "Installing $2 from conda-forge into $1."
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "$2" >&2
}

# Takes the Emscripten on the PATH, such as Unity's own, or else conda-forge's. It sets `for_web`.
use_emscripten() {
    if ! command -v emcc >/dev/null; then
        install_from_conda "$root/.build/emscripten" "emscripten=4"
        export CONDA_PREFIX="$root/.build/emscripten" PATH="$root/.build/emscripten/bin:$PATH"
    fi
    for_web="-DCMAKE_TOOLCHAIN_FILE=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
}

# Takes the .NET SDK on the PATH, or else conda-forge's.
use_dotnet() {
    command -v dotnet >/dev/null ||
        { install_from_conda "$root/.build/dotnet" dotnet-sdk && export PATH="$root/.build/dotnet/lib/dotnet:$PATH"; }
}

# Debian 12 has no EnTT. A benchmark and an example use it if it is there.
peers=$root/.build/peers
install_entt() {
    ! command -v micromamba >/dev/null || install_from_conda "$peers" entt || say "Going on without EnTT."
}

# configure_in FOLDER [CMAKE_OPTION]...     Here and below, all output goes to standard error, which leaves --json clean.
configure_in() {
    folder=$1
    shift
    if [ ! -f "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$root" -B "$folder" --log-level=NOTICE "$@" >/dev/null
}

# build_in FOLDER [CMAKE_OPTION]...
build_in() {
    configure_in "$@" && cmake --build "$1" --parallel "$jobs" >&2
}

# As build_in, but if the demo and the editor cannot be built it says why, and builds the rest.
# The reason stays in FOLDER/no-gui.txt until they can be.
build_with_gui_if_possible() {
    mkdir -p "$1"
    rm -f "$1/no-gui.txt"
    {
        configure_in "$@" -DSPAWNWELL_GUI=ON && cmake --build "$1" --parallel "$jobs" --target spawnwell_cli ||
            echo "The demo and the editor cannot be built here, so it goes on without them. The cause:" >"$1/no-gui.txt"
    } 2>&1 | tee "$1/build.log" >&2
    if [ -f "$1/no-gui.txt" ]; then
        grep -m 1 -A 3 -E 'CMake Error|error:|undefined' "$1/build.log" >>"$1/no-gui.txt" || tail "$1/build.log" >>"$1/no-gui.txt"
        build_in "$@" -DSPAWNWELL_GUI=OFF && cat "$1/no-gui.txt" >&2
    else
        cmake --build "$1" --parallel "$jobs" >&2
    fi
}

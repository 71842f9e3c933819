# What the run.sh scripts share. They set `root` and then source this.

library_packages="g++ cmake ninja-build nlohmann-json3-dev"
program_packages="$library_packages libcli11-dev libfmt-dev libsfml-dev libimgui-dev pkg-config libgl1-mesa-dri fonts-dejavu-core fonts-nanum fonts-droid-fallback"
test_packages="catch2 librapidcheck-dev xvfb xauth xdotool x11-xserver-utils"

say() {
    echo "$*" >&2
}

# Installs those of the named packages that are missing, and says so first. Without apt, CMake names what it lacks.
install_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    missing=
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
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
    $as_root apt-get update -qq >&2 || say "Some package lists could not be updated; trying with those that are there."
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >&2
}

# Debian 12 has no EnTT. A benchmark and an example use it if it is there.
peers=$root/.build/peers
install_entt() {
    if [ ! -d "$peers/include/entt" ] && command -v micromamba >/dev/null; then
        say "Installing EnTT from conda-forge into $peers."
        micromamba create --yes --quiet --prefix "$peers" --channel conda-forge entt >&2 || say "Going on without EnTT."
    fi
}

# build_in FOLDER [CMAKE_OPTION]...     All that it prints goes to standard error, which leaves --json clean.
build_in() {
    folder=$1
    shift
    if [ ! -f "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >/dev/null
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
}

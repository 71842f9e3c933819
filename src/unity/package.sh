#!/bin/sh
# Builds the Unity package, with the native libraries for Linux, Windows and the web, as .build/unity/NAME-VERSION.tgz.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/src/setup.sh"
build=$root/.build/unity

install_packages $library_packages g++-mingw-w64-x86-64-posix python3

# build_native NAME TARGET [CMAKE_OPTION]...
build_native() {
    name=$1
    target=$2
    shift 2
    configure_in "$build/$name" -DCMAKE_PROJECT_spawnwell_INCLUDE="$root/src/cmake/host_headers.cmake" \
        -DSPAWNWELL_TOOL=OFF -DBUILD_TESTING=OFF "$@"
    cmake --build "$build/$name" --parallel "$jobs" --target "$target" >&2
}

# A player's machine may have an older C++ library than this one. Its unused parts would ask for a newer glibc too.
build_native linux spawnwell_c -DCMAKE_SHARED_LINKER_FLAGS="-s -static-libstdc++ -static-libgcc -Wl,--gc-sections"
build_native windows spawnwell_c $for_windows -DCMAKE_SHARED_LINKER_FLAGS=-s
use_emscripten
build_native web spawnwell_c_static $for_web
python3 "$root/src/unity/pack.py" "$build" "$build/linux/src/capi/libspawnwell_c.so" "$build/windows/bin/spawnwell_c.dll" \
    "$build/web/src/capi/libspawnwell_c_static.a"

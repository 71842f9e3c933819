#!/bin/sh
# Checks the golden hashes with other compilers, settings and processors. It needs Debian 12, whose Catch2 is one header,
# and takes several minutes, so CI leaves it out. usage: sh tests/platforms.sh [NAME]...
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"

# libc++ has std::pmr from version 16.
install_packages $library_packages libfmt-dev catch2 clang-16 libc++-16-dev libc++abi-16-dev g++-aarch64-linux-gnu qemu-user

# check COMPILER FLAGS [CMAKE_OPTION]...
check() {
    build=$root/.build/platforms/$name
    compiler=$1
    flags=$2
    shift 2
    configure_in "$build" -DCMAKE_PROJECT_spawnwell_INCLUDE="$root/src/cmake/host_headers.cmake" -DCMAKE_BUILD_TYPE=None \
        -DSPAWNWELL_TOOL=OFF -DSPAWNWELL_C=OFF -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" "$@"
    cmake --build "$build" --parallel "$jobs" --target test_sim
    ctest --test-dir "$build" --output-on-failure --no-tests=error -R '^sim$'
    echo "$name: the golden hashes hold"
}

for name in ${*:-gcc-O0 gcc-native clang-O0 clang-native arm64}; do
    case $name in
    gcc-O0) check g++ -O0 ;;
    gcc-native) check g++ "-O3 -march=native" ;;
    clang-O0) check clang++-16 "-stdlib=libc++ -O0" ;;
    clang-native) check clang++-16 "-stdlib=libc++ -O3 -march=native" ;;
    arm64) check aarch64-linux-gnu-g++ "-O2 -static" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 ;;
    *) say "There is no platform named $name." && exit 2 ;;
    esac
done

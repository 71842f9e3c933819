#!/bin/sh
# Checks the golden hashes with other compilers, settings and processors, and cross-compiles for Windows.
# It takes several minutes, so CI leaves it out. usage: sh tests/platforms.sh [NAME]...
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
export LC_ALL=C

# libc++ has std::pmr from version 16.
install_packages $library_packages libcli11-dev libfmt-dev clang-16 libc++-16-dev libc++abi-16-dev \
    g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix

# build NAME COMPILER FLAGS [CMAKE_OPTION]...
build() {
    folder=$root/.build/platforms/$1
    compiler=$2
    flags=$3
    shift 3
    cmake -S "$root/tests/platforms" -B "$folder" -G Ninja -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" "$@" >/dev/null
    cmake --build "$folder" >"$folder/log" || { cat "$folder/log" && return 1; }
}

# compare [EMULATOR]...
compare() {
    (cd "$root/data" && "$@" "$folder/hashes" chapters/*.json examples/*.json) | diff "$root/tests/sim/golden.json" -
    echo "$name: the golden hashes hold"
}

for name in ${*:-gcc-O0 gcc-native clang-O0 clang-native arm64 windows}; do
    case $name in
    gcc-O0) build "$name" g++ -O0 ;;
    gcc-native) build "$name" g++ "-O3 -march=native" ;;
    clang-O0) build "$name" clang++-16 "-stdlib=libc++ -O0" ;;
    clang-native) build "$name" clang++-16 "-stdlib=libc++ -O3 -march=native" ;;
    arm64) build "$name" aarch64-linux-gnu-g++ "-O2 -static" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 ;;
    windows) build "$name" x86_64-w64-mingw32-g++-posix -O1 -DCMAKE_SYSTEM_NAME=Windows -DSPAWNWELL_TOOL=ON -DSPAWNWELL_C=ON ;;
    *) say "There is no platform named $name." && exit 2 ;;
    esac
    case $name in
    windows) echo "windows: the library, its C interface and the command line compile and link" ;;
    arm64) compare qemu-aarch64 ;;
    *) compare ;;
    esac
done

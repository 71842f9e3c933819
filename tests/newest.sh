#!/bin/sh
# Compiles each source alone, or with -DSPAWNWELL_SPLIT=OFF each folder as one unit, which takes a third of the time.
# It uses conda-forge's newest CMake, Clang, libc++ and libraries, and warnings as errors.
# libc++'s checked iterators are no pointers, as MSVC's are not. Those libraries are built for libstdc++, so nothing is linked.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
prefix=$root/.build/newest
build=$root/.build/newest-build

install_packages ninja-build python3
[ -d "$prefix" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge cmake clangxx libcxx-devel \
    nlohmann_json cli11 fmt pugixml libzip sfml imgui libvulkan-headers libgl-devel fontconfig catch2 rapidcheck entt benchmark >&2
PATH=$prefix/bin:$PATH

checked="-D_LIBCPP_ABI_BOUNDED_ITERATORS -D_LIBCPP_ABI_BOUNDED_ITERATORS_IN_STD_ARRAY -D_LIBCPP_ABI_BOUNDED_ITERATORS_IN_STRING"
configure_in "$build" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_IGNORE_PREFIX_PATH="/usr;/" \
    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-stdlib=libc++ $checked -DIMGUI_DISABLE_OBSOLETE_FUNCTIONS" \
    -DSPAWNWELL_SPLIT=ON -DSPAWNWELL_WERROR=ON -DSPAWNWELL_BENCH=ON "$@"
python3 "$root/tests/platforms/check_syntax.py" "$build"

#!/bin/sh
# Builds the library and its C interface with Emscripten, and runs the C tests and the golden hashes under Node.
# Emscripten first builds its own libraries, which takes minutes, so CI leaves this out.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
build=$root/.build/unity/web

install_packages $library_packages
use_emscripten
build_in "$build" -DCMAKE_PROJECT_spawnwell_INCLUDE="$root/src/cmake/host_headers.cmake" $for_web \
    -DSPAWNWELL_TOOL=OFF -DBUILD_TESTING=OFF -DSPAWNWELL_WERROR=ON

cd "$root"
link="$build/src/capi/libspawnwell_c_static.a -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME"
for test in c_test golden_test; do
    emcc -Isrc/capi -c "tests/capi/$test.c" -o "$build/$test.o"
    em++ "$build/$test.o" $link -o "$build/$test.js"
    node "$build/$test.js"
done
# The chapters that have an arena need the battle too.
em++ -std=c++20 -O1 -ffp-contract=off -Isrc -I"$build/borrowed" tests/platforms/golden.cpp \
    src/tools/sim/battle.cpp src/tools/sim/combat.cpp src/tools/sim/field.cpp src/tools/sim/grid.cpp \
    src/tools/sim/movement.cpp src/tools/sim/simulation.cpp $link -o "$build/golden.js"
node "$build/golden.js"

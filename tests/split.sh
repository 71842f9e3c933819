#!/bin/sh
# Compiles each source alone. When a folder is one unit, a file can use its neighbour's private name or include unnoticed.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"

install_packages $program_packages $test_packages
build_in "$root/.build/split" -DSPAWNWELL_SPLIT=ON -DSPAWNWELL_WERROR=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0
echo "Every source compiles alone."

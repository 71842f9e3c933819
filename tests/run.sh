#!/bin/sh
# Builds and runs the tests. Arguments go to ctest, such as "-R pool".
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"

install_for_tests
build_with_gui_if_possible "$root/.build/release" -DBUILD_TESTING=ON -DSPAWNWELL_PEERS="$peers" -DSPAWNWELL_WERROR="${SPAWNWELL_WERROR:-OFF}"
ctest --test-dir "$root/.build/release" --output-on-failure --no-tests=error --parallel 2 "$@"

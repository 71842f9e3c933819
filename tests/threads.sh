#!/bin/sh
# Runs what has threads under ThreadSanitizer: `size`, `balance`, and the editor with its background runs.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
build=$root/.build/threads

install_for_tests
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1" -DCMAKE_CXX_FLAGS=-fsanitize=thread >/dev/null
cmake --build "$build" --target spawnwell_cli test_analysis test_gui

# A report ends the program, and so fails its test. Mesa is not built with the sanitizer, so it gets no threads.
export TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1" LP_NUM_THREADS=0
for command in size balance; do
    "$build/bin/spawnwell" $command "$root/data/examples" --runs 16 --seconds 120 --threads 4 >/dev/null
done
"$build/bin/test_analysis" --filenames-as-tags '[#sizing_test]'
xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24 -noreset" "$build/bin/test_gui" --filenames-as-tags '[#editor_test],[#table_test]'

#!/bin/sh
# Fuzzes under AddressSanitizer and UBSan: run.sh [SECONDS [TARGET]...]. The default is 900 seconds of each target.
# What it learns stays in .build/fuzz/corpus, and an input that breaks a promise is written to .build/fuzz.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/src/setup.sh"
seconds=${1:-900}
[ $# -gt 1 ] && shift || set -- reader edits snapshots imports

install_packages $library_packages libfmt-dev libzip-dev libpugixml-dev clang-16 libclang-rt-16-dev llvm-16 catch2
build=$root/.build/fuzz
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=Debug \
    -DSPAWNWELL_TOOL=OFF -DSPAWNWELL_C=OFF -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1 -D_GLIBCXX_ASSERTIONS" \
    -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" >/dev/null
# The format's own words, as the schema has them.
grep -o '"[A-Za-z]*"' "$root/data/chapter.schema.json" | sort -u | grep -v '^""$' >"$build/words"

for target in "$@"; do
    cmake --build "$build" --target "fuzz_$target"
    mkdir -p "$build/corpus/$target"
    "$build/bin/fuzz_$target" -max_total_time="$seconds" -max_len=8192 -timeout=60 -rss_limit_mb=4096 \
        -dict="$build/words" -artifact_prefix="$build/$target-" -print_final_stats=1 \
        "$build/corpus/$target" "$root/tests/fuzz/corpus/$target"
done

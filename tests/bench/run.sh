#!/bin/sh
# Builds and runs the benchmarks, and prints each ratio beside its target.
# usage: sh tests/bench/run.sh [FILTER]     FILTER is a regular expression over "work/size/subject", such as "churn/1000/"
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/src/setup.sh"
build=$root/.build/bench

install_packages $library_packages libfmt-dev libcli11-dev libbenchmark-dev python3
install_packages libboost-dev libmimalloc-dev libfoonathan-memory-dev libplf-colony-dev || say "Going on without some peers."
install_entt
build_in "$build" -DSPAWNWELL_BENCH=ON -DSPAWNWELL_TOOL=ON -DSPAWNWELL_GUI=OFF -DBUILD_TESTING=OFF -DSPAWNWELL_PEERS="$peers"

rm -f "$build"/bin/*.json
for program in "$build/bin/bench" "$build/bin/bench_mimalloc"; do
    [ -x "$program" ] || continue
    [ -n "$("$program" --benchmark_filter="${1:-.}" --benchmark_list_tests 2>/dev/null)" ] || continue
    say "Running $(basename "$program")."
    "$program" --benchmark_filter="${1:-.}" --benchmark_repetitions="${REPETITIONS:-7}" \
        --benchmark_enable_random_interleaving --benchmark_format=json >"$program.json"
done
python3 "$root/tests/bench/many.py" "$build/bin/spawnwell" "${1:-.}" "${REPETITIONS:-7}" >"$build/bin/many.json"
find "$build/bin" -name '*.json' -print0 | xargs -0 python3 "$root/tests/bench/report.py"

"""Times the program on input whose cost could grow with its square, and prints that as Google Benchmark's JSON.

usage: many.py PROGRAM FILTER REPETITIONS
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SIZES = (1_000, 10_000)


def write(path: Path, **keys: object) -> str:
    path.write_text(json.dumps(keys), encoding="utf-8")
    return str(path)


def count_all(folder: Path, size: int) -> list[str]:
    spawners = [{"prefab": "A", "keep": 10 * size, "countAll": True}] * size
    file = write(folder / "a.json", prefabs={"A": {"lifetime": 1}}, poolSize=10 * size, spawners=spawners)
    return ["run", file, "--seconds", "5"]


def weighted_choices(folder: Path, size: int) -> list[str]:
    names = [f"P{number}" for number in range(size)]
    spawners = [{"prefab": dict.fromkeys(names, 1), "count": 20 * size, "every": 0.001}]
    return ["run", write(folder / "a.json", prefabs=dict.fromkeys(names, {"lifetime": 1}), poolSize=2, spawners=spawners)]


def capped_choices(folder: Path, size: int) -> list[str]:
    names = [f"P{number}" for number in range(size)]
    spawners = [{"prefab": dict.fromkeys(names, 1), "count": 20 * size, "keep": size * 9 // 10}]
    prefabs = dict.fromkeys(names, {"lifetime": [1, 2], "maxAlive": 1})
    return ["run", write(folder / "a.json", prefabs=prefabs, poolSize=1, spawners=spawners)]


def size_write(folder: Path, size: int) -> list[str]:
    write(folder / "prefabs.json", prefabs={"A": {"lifetime": 1}})
    for number in range(size):
        write(folder / f"{number}.json", include="prefabs.json", spawners=[{"prefab": "A", "count": 3}])
    return ["size", str(folder), "--write", "--runs", "1"]


def import_rows(folder: Path, size: int) -> list[str]:
    rows = (f"{row // 5},P{row % 50},{row % 9 + 1},0.5,gate{row % 4},{row + 1}" for row in range(size))
    (folder / "a.csv").write_text("\n".join(["wave,prefab,count,every,at,stats.hp", *rows]), encoding="utf-8")
    return ["import", str(folder / "a.csv"), str(folder / "a.json")]


def run_waves(folder: Path, size: int) -> list[str]:
    prefabs = {"A": {"stats": {"hp": [5, 9], "speed": 3, "gold": 1}, "lifetime": [0.1, 0.5]}}
    waves = [{"spawners": [{"prefab": "A", "count": 500, "over": 2}]}] * size
    return ["run", write(folder / "a.json", prefabs=prefabs, poolSize=200, waves=waves)]


def balance_waves(folder: Path, size: int) -> list[str]:
    return ["balance", run_waves(folder, size)[1], "--runs", "1"]


def balance_stats(folder: Path, size: int) -> list[str]:
    prefabs = {f"P{number}": {"stats": {f"s{number}": [1, 9]}, "lifetime": 1} for number in range(size)}
    waves = [{"spawners": [{"prefab": name, "count": 3}]} for name in prefabs]
    file = write(folder / "a.json", prefabs=prefabs, poolSize=3, waves=waves)
    return ["balance", file, "--runs", "2", "--json", "--csv", str(folder / "a.csv")]


def measure(program: str, prepare: Callable[[Path, int], list[str]], size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        child = subprocess.Popen([program, *prepare(Path(folder), size)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{prepare.__name__} failed at {size}.")
    return {"cpu_time": (usage.ru_utime + usage.ru_stime) * 1e9, "items": size}


def main() -> None:
    program, pattern, repetitions = sys.argv[1:]
    work = {
        "countAll spawners": (count_all, SIZES),
        "weighted choices": (weighted_choices, SIZES),
        "capped choices": (capped_choices, SIZES),
        "size --write": (size_write, SIZES),
        "import": (import_rows, (1_000, 100_000)),
        "run": (run_waves, (1_000,)),
        "balance": (balance_waves, (1_000,)),
        "different stats": (balance_stats, SIZES),
    }
    runs = [
        {"run_name": name, "run_type": "iteration", **measure(program, prepare, size)}
        for _ in range(int(repetitions))
        for subject, (prepare, sizes) in work.items()
        for size in sizes
        if re.search(pattern, name := f"many/{size}/{subject}")
    ]
    json.dump({"benchmarks": runs}, sys.stdout)


if __name__ == "__main__":
    main()

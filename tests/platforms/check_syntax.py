#!/usr/bin/env python3
"""Runs the compiler's checks, but makes no code, for every file of a configured build. usage: check_syntax.py BUILD_FOLDER"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Reading these takes most of a file's time, so they are precompiled. What users compile is checked without that, so
# that a standard header that it forgets is noticed.
STANDARD_HEADERS = ("algorithm", "chrono", "filesystem", "functional", "map", "memory_resource", "optional", "random",
                    "sstream", "string", "thread", "variant", "vector")
USERS_COMPILE = ("/spawnwell.dir/", "/spawnwell_c_objects.dir/", "/src/spawnwell/", "/src/capi/", "/docs/", "/standalone/", "/platforms/")


def words_of(entry: dict[str, str]) -> list[str]:
    words = [*shlex.split(entry["command"]), "-Qunused-arguments"]
    # SFML 2's own headers do not compile with libc++ 19 or later.
    if "/src/gui/" in entry["file"] or "/sfml/" in entry["file"]:
        words.remove("-stdlib=libc++")
    return words


def precompile(words: list[str], build: Path, made: dict[tuple[str, ...], Path]) -> Path:
    settings = (words[0], *(word for word in words if word.startswith(("-std", "-f", "-O", "-D_LIBCPP", "-pthread"))))
    if settings not in made:
        header = build / f"standard{len(made)}.hpp"
        header.write_text("".join(f"#include <{name}>\n" for name in STANDARD_HEADERS), encoding="utf-8")
        made[settings] = header.with_suffix(".pch")
        subprocess.run([*settings, "-Qunused-arguments", "-fpch-instantiate-templates", "-c", header, "-o", made[settings]], check=True)
    return made[settings]


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    root = str(Path(__file__).resolve().parents[2])
    entries = {entry["file"]: entry for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))}
    made: dict[tuple[str, ...], Path] = {}
    commands = []
    for name, entry in entries.items():
        words = words_of(entry)
        if name.endswith(".cpp") and not any(folder in name.removeprefix(root) for folder in USERS_COMPILE):
            words += ["-include-pch", str(precompile(words, build, made))]
        commands.append([*words, "-fsyntax-only"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda words: subprocess.run(words, cwd=build, check=False).returncode == 0, commands))
    print(f"{sum(results)} of {len(results)} units compile.")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

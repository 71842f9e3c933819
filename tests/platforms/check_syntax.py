#!/usr/bin/env python3
"""Runs the compiler's checks, but makes no code, for every file of a configured build. usage: check_syntax.py BUILD_FOLDER"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def compiles(entry: dict[str, str]) -> bool:
    command = entry["command"]
    # SFML 2's own headers do not compile with libc++ 19 or later.
    if "/src/gui/" in entry["file"] or "/sfml/" in entry["file"]:
        command = command.replace("-stdlib=libc++", "")
    return subprocess.run(command + " -fsyntax-only -Qunused-arguments", shell=True, cwd=entry["directory"], check=False).returncode == 0


def main() -> None:
    commands = json.loads(Path(sys.argv[1], "compile_commands.json").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(compiles, {entry["file"]: entry for entry in commands}.values()))
    print(f"{sum(results)} of {len(results)} sources compile alone.")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

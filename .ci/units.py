#!/usr/bin/env python3
"""Lists the units that a build folder compiles, the largest first. Fails if a tracked source is in none of them."""

import json
import re
import subprocess
import sys
from pathlib import Path

# EnTT is optional.
MAY_BE_MISSING = "docs/examples/entt/"


def sources_of(unit: Path) -> set[Path]:
    included = re.findall(r'#include "(.*\.cpp)"', unit.read_text(encoding="utf-8"))
    return {Path(name).resolve() for name in included} or {unit.resolve()}


def main() -> None:
    commands = json.loads(Path(sys.argv[1], "compile_commands.json").read_text(encoding="utf-8"))
    units = {command["file"]: sources_of(Path(command["file"])) for command in commands}
    compiled = set().union(*units.values())
    tracked = subprocess.check_output(["git", "ls-files", "*.cpp", "*.c"], text=True).splitlines()
    if missing := [name for name in tracked if Path(name).resolve() not in compiled and not name.startswith(MAY_BE_MISSING)]:
        sys.exit(f"No target compiles {', '.join(missing)}.")
    print(*sorted(units, key=lambda unit: -len(units[unit])), sep="\n")


if __name__ == "__main__":
    main()

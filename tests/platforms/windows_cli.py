#!/usr/bin/env python3
"""Uses the Windows program as a designer would. usage: windows_cli.py COMMAND_THAT_RUNS_IT"""

import json
import os
import pty
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = sys.argv.pop(1)
CHAPTER = "숲 속/魔の森.json"


class WindowsProgram(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.assertIn(CHAPTER, self.call("new", CHAPTER.replace("/", "\\")))

    def call(self, *arguments, status=0):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def files(self):
        return sorted(path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*") if path.is_file())

    def test_golden_hashes(self):
        for name, golden in json.loads((ROOT / "tests/sim/golden.json").read_text(encoding="utf-8")).items():
            self.assertEqual(json.loads(self.call("run", ROOT / "data" / name, "--seconds", "120", "--json"))["hash"], golden)

    def test_korean_and_japanese_paths_and_arguments(self):
        (self.folder / "숲 속/共通.json").write_text('{"prefabs": {"슬라임": {}}}', encoding="utf-8")
        self.call("set", CHAPTER, "include", "共通.json")
        self.call("set", CHAPTER, "spawners.0.prefab", "슬라임")
        chapter = json.loads(self.call("run", "숲 속", "--json", "--events", "記録.jsonl"))["chapters"][0]
        self.assertEqual(chapter["name"], "魔の森")
        self.assertGreater(chapter["pools"]["슬라임"]["spawned"], 0)
        self.assertIn("슬라임".encode(), (self.folder / "記録.jsonl").read_bytes())
        self.assertEqual(self.files(), ["記録.jsonl", "숲 속/共通.json", CHAPTER])

    def test_a_console_shows_them(self):
        shown = []
        pty_reader, pty_writer = pty.openpty()
        with subprocess.Popen([PROGRAM, "run", CHAPTER], cwd=self.folder, stdin=pty_writer, stdout=pty_writer, stderr=pty_writer):
            os.close(pty_writer)
            try:
                while chunk := os.read(pty_reader, 4096):
                    shown.append(chunk)
            except OSError:
                os.close(pty_reader)
        self.assertIn("魔の森", b"".join(shown).decode())

    def test_a_save_leaves_another_programs_unfinished_file_alone(self):
        other = self.folder / "숲 속/.魔の森.json.0.part"
        other.write_text("theirs", encoding="utf-8")
        self.call("set", CHAPTER, "poolSize", "33")
        self.assertEqual(other.read_text(encoding="utf-8"), "theirs")
        self.assertIn(b'"poolSize": 33,\n', (self.folder / CHAPTER).read_bytes())

    def test_a_failed_save_names_its_cause(self):
        self.assertIn("No such file or directory", self.call("run", CHAPTER, "--events", "none/log.jsonl", status=1))
        (self.folder / CHAPTER).chmod(0o444)
        self.assertIn("Permission denied", self.call("set", CHAPTER, "poolSize", "33", status=1))
        self.assertEqual(self.files(), [CHAPTER])

    def test_the_built_in_chapters_and_schema_are_found(self):
        self.assertEqual(self.call("demo").count("finished after"), 3)
        self.assertRegex((self.folder / CHAPTER).read_text(encoding="utf-8"), '"file:///[A-Z]:/.*/data/chapter.schema.json"')


unittest.main()

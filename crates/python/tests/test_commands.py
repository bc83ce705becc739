"""The `slidebase` command, beside the `query` binary that QUERY names."""

import json
import os
import signal
import subprocess
import sys
import unittest
from importlib import metadata
from pathlib import Path

SLIDEBASE = Path(sys.executable).with_name("slidebase")
ROOT = Path(__file__).parents[3]


def run(*words, stdin=b""):
    ran = subprocess.run(words, input=stdin, capture_output=True, check=False)
    return ran.returncode, ran.stdout, ran.stderr


class Commands(unittest.TestCase):
    def test_query_prints_what_the_binary_does(self):
        for words, stdin in [
            ([], b"2 3 4 1 5 x 7 6 8\n2 1 3/4 5 6/7 8 0\nnonsense\n"),
            (["hint", "--format", "json", "130425786"], b""),
            (["check", "130425786", "--answer", "l"], b""),
            ([b"\xff"], b""),
            (["--version"], b""),
        ]:
            expected = run(os.environ["QUERY"], *words, stdin=stdin)
            status, printed, said = run(SLIDEBASE, "query", *words, stdin=stdin)
            self.assertEqual((status, printed, said.replace(b"slidebase ", b"")), expected)

    def test_a_table_is_not_read_in_place_of_a_closed_stdin(self):
        words = ['"$0" query --table "$1" <&-', SLIDEBASE, ROOT / "data/3x3.sbt"]
        self.assertEqual(run("sh", "-c", *words), (0, b"", b""))

    def test_gen_writes_the_whole_table(self):
        table = (ROOT / "data/3x3.sbt").read_bytes()
        ran = run(sys.executable, "-m", "slidebase", "gen", "--quiet", "-o", "-")
        self.assertEqual(ran, (0, table, b""))

    def test_messages_name_commands_that_are_installed(self):
        self.assertIn(
            b"slidebase gen --size 3x4", run(SLIDEBASE, "query", "stats", "--size=3x4")[2]
        )
        self.assertIn(b"Usage: slidebase query", run(SLIDEBASE, "query", "--help")[1])
        for words in [[], ["solve"]]:
            status, _, said = run(SLIDEBASE, *words)
            self.assertTrue(status == 2 and b"Usage: slidebase" in said, said)

    def test_ctrl_c_ends_a_wait_and_stops_a_search(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        hard = run(SLIDEBASE, "query", "random", "--size=7x7", "--seed=1")[1]
        for more, errors in [(b"", []), (hard, ["interrupted"])]:
            words = [SLIDEBASE, "query", "--format=json", "--timeout=none", "--threads=1"]
            pipes = {name: subprocess.PIPE for name in ["stdin", "stdout", "stderr"]}
            with subprocess.Popen(words, bufsize=0, **pipes) as query:
                query.stdin.write(b"1 3 0/4 2 5/7 8 6\n" + more)
                self.assertEqual(json.loads(query.stdout.readline())["moves"], "ldrd")
                query.send_signal(signal.SIGINT)
                self.assertEqual([json.loads(line)["error"] for line in query.stdout], errors)
                self.assertEqual(query.wait(), -signal.SIGINT)

    def test_the_package_has_the_licences_of_its_crates(self):
        (file,) = (file for file in metadata.files("slidebase") if "THIRD-PARTY" in file.name)
        for name in ["pyo3", "clap", "encoding_rs", "Permission is hereby granted"]:
            self.assertIn(name, file.read_text())

"""The Python package, on the program that is on PATH."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from fractions import Fraction
from pathlib import Path

import synth

EXAMPLES = Path(__file__).parents[2] / "examples"
PILE = """
players Alice, Bob
param value = 5
var pile: 0..100 = value
loop { for p: players {
  p picks take: 1..2 where take <= pile
  pile = pile - take
} }
"""


class PackageTest(unittest.TestCase):
    def test_a_game_is_a_text_a_path_or_a_name(self) -> None:
        self.assertIs(synth.solve(PILE, set={"value": 9}).answer, False)
        self.assertIs(synth.solve(PILE, set={"value": 9}, for_="Bob").answer, True)
        self.assertEqual(synth.solve(EXAMPLES / "nim.game", moves=True)["moves"], ["1,2"])
        self.assertEqual(synth.solve("imo2026", theta=Fraction(180, 7))["cuts"], 3)
        self.assertIs(synth.solve("imo2018", board=3, k=2, red=[(0, 0)], blue=[(1, 1)]).answer, True)
        self.assertIs(synth.solve((EXAMPLES / "tic-tac-toe.gdl").read_text(), language="gdl").answer, False)

    def test_a_limit_gives_an_unknown_answer(self) -> None:
        result = synth.solve("imo2018", board=9, k=22, timeout=0.1, threads=1)
        self.assertEqual((result.answer, result["reason"], result._repr_svg_()), (None, "timeout", None))
        self.assertRaises(TypeError, bool, result)

    def test_failures_are_exceptions(self) -> None:
        self.assertRaisesRegex(synth.InputError, "^text.game:2:", synth.solve, "players A, B\nA picks\n")
        self.assertRaisesRegex(synth.InputError, "--colour", synth.solve, PILE, colour="red")
        self.assertRaisesRegex(synth.InputError, "missing.game", synth.solve, "missing.game")
        self.assertRaisesRegex(synth.InputError, "steps of 1", synth.table, PILE, set={"value": range(1, 9, 2)})
        self.assertRaisesRegex(synth.InputError, "needs a range", synth.table, PILE)

    def test_a_certificate_is_saved_and_checked(self) -> None:
        result = synth.solve(PILE)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "pile.json")
            result.save(path)
            self.assertIs(synth.check(path).answer, True)
            forged = json.loads(path.read_text().replace("value = 5", "value = 6"))
        self.assertRaises(synth.Refused, synth.check, json.dumps(forged).encode())
        self.assertRaises(synth.Refused, synth.check, result, against=EXAMPLES / "nim.game")

    def test_a_table_is_flat_rows(self) -> None:
        rows = synth.table(EXAMPLES / "nim.game", set={"a": range(3), "b": 2, "c": 3})
        self.assertEqual([(row["a"], row["answer"]) for row in rows], [(0, True), (1, False), (2, True)])
        rows = synth.table(PILE, set={"value": range(1, 3)}, shortest=True)
        self.assertEqual([row["set_value"] for row in rows], [1, 2])

    def test_a_result_draws_itself(self) -> None:
        result = synth.solve(PILE)
        self.assertIn("</svg>", result._repr_svg_() or "")
        self.assertIn("Alice can", result.text())
        self.assertIn('srcdoc="&lt;!doctype html&gt;', result.page()._repr_html_())

    def test_ctrl_c_ends_the_program(self) -> None:
        def interrupt_once_it_runs(folder: str) -> None:
            while not os.listdir(folder):
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        with tempfile.TemporaryDirectory() as folder, self.assertRaises(KeyboardInterrupt):
            threading.Thread(target=interrupt_once_it_runs, args=[folder], daemon=True).start()
            synth.solve("imo2018", board=9, k=22, timeout=0, threads=1, checkpoint=folder)
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)

    def test_the_example_in_the_manual(self) -> None:
        root = EXAMPLES.parent
        code = (root / "docs/python.md").read_text().split("```python")[1].split("```")[0]
        output = subprocess.check_output([sys.executable, "-B", "-c", code], cwd=root, text=True)
        self.assertRegex(output, r"^True \(.*mod.*\n4 \w+\n$")

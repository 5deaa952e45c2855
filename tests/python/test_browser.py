"""The page, played in Chromium. With SYNTH_SCREENSHOTS set to a folder, each game leaves its pictures there."""

import os
import shutil
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from serving import EXAMPLES, served

import synth

KAYLES = """
players Alice, Bob
param n = 8
var up[1..n]: bool = true
loop { for p: players {
  p picks i: 1..n, j: i..min(i + 1, n) where up[i] and up[j]
  up[i], up[j] = false, false
} }
"""
HEAPS = """
players Alice, Bob
param a, b, c: int where a >= 0 and b >= 0 and c >= 0
var heap[1..3]: int = [a, b, c]
loop { for p: players {
  p picks i: 1..3, take: 1..heap[i]
  heap[i] -= take
} }
"""
MARKUP = """
(role <script>) (role </script><!--)
(init start)
(<= (legal ?role <img>) (role ?role))
(<= (legal </script><!-- </b>) (true start))
(<= (next done) (true start))
(<= terminal (true done))
(goal <script> 100) (goal </script><!-- 0)
"""


class BrowserTest(unittest.TestCase):
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking"):
            options.add_argument("--" + flag)
        for flag in ("disable-component-update", "disable-sync", "disable-dev-shm-usage"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def all(self, selector: str) -> list[WebElement]:
        return list(self.browser.find_elements(By.CSS_SELECTOR, selector))

    def text(self, selector: str) -> str:
        return str(self.all(selector)[0].text)

    def until(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def settle(self) -> None:
        self.until(lambda: self.all("#play[aria-busy=false]"))

    def click(self, selector: str) -> None:
        self.all(selector)[0].click()
        self.settle()

    def fill(self, form: str, *values: str) -> None:
        for field, value in zip(self.all(f"{form} input"), values, strict=True):
            field.clear()
            field.send_keys(value)
        self.click(f"{form} button")

    def set_width(self, width: int) -> None:
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def open_saved(self, result: synth.Result) -> None:
        page = Path(self.enterContext(tempfile.TemporaryDirectory()), "page.html")
        page.write_text(result.page(threads=1).html, encoding="utf-8")
        self.browser.get(page.as_uri())
        self.settle()

    def open_served(self, result: synth.Result, *flags: str) -> None:
        self.browser.get(self.enterContext(served(result, *flags)))
        self.addCleanup(self.browser.get, "about:blank")
        self.settle()

    def look(self, name: str) -> None:
        for width in (360, 1100):
            self.set_width(width)
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), width)
            if folder := os.environ.get("SYNTH_SCREENSHOTS"):
                self.browser.save_screenshot(f"{folder}/{name}-{width}.png")

    def play_to_the_end(self, name: str, ending: str) -> None:
        self.look(name)
        for _ in range(60):
            if self.all("#play[data-over=true]"):
                break
            self.click("#choices button" if self.all("#choices button") else "button.area")
            self.assertEqual(self.text("#notice"), "")
        self.assertIn(ending, self.text("#status"))

    def test_kayles(self) -> None:
        self.open_saved(synth.solve(KAYLES, threads=1))
        self.click("button.area[data-id='0.0']")
        self.assertEqual([button.text for button in self.all("#choices button")], ["i = 1, j = 1", "i = 1, j = 2"])
        self.click("button.area[data-id='0.1']")
        self.assertIn("Bob i = 1, j = 2", self.text("#log"))
        self.click("#undo")
        self.play_to_the_end("kayles", "Alice wins.")

    def test_nim_for_all_heaps(self) -> None:
        self.open_served(synth.solve(HEAPS, threads=1))
        self.fill("#setup", "5", "9", "12")
        self.click("button.area[data-id='0.2.8']")
        self.assertIn("Alice i = 3, take = 4", self.text("#log"))
        self.play_to_the_end("all-nim", "Bob wins.")

    def test_nim_with_undo_and_restart(self) -> None:
        self.open_saved(synth.solve(EXAMPLES / "nim.game", threads=1))
        opening = self.text("#log")
        self.assertIn("lemma", opening)
        self.play_to_the_end("nim", "Alice wins.")
        self.click("#undo")
        self.assertIn("Your move, as Bob", self.text("#status"))
        self.click("#restart")
        self.assertEqual(self.text("#log"), opening)

    def test_hex(self) -> None:
        self.open_served(synth.solve(EXAMPLES / "hex.pg", threads=1))
        self.play_to_the_end("hex", "Black wins.")

    def test_connect_four(self) -> None:
        self.open_served(synth.solve(EXAMPLES / "connect-four.game", set={"w": 4, "k": 3}, threads=1))
        self.play_to_the_end("connect-four", "Red wins.")

    def test_stones_on_either_side(self) -> None:
        self.open_served(synth.solve("imo2018", board=4, max=True, threads=1))
        self.play_to_the_end("stones", "Amy wins.")
        self.click("#side option[value=Amy]")
        self.click("#start")
        self.play_to_the_end("stones-as-amy", "Ben wins.")

    def test_a_game_with_a_score_on_either_side(self) -> None:
        game = "players Ann, Ben\nAnn picks x: 1..3\nBen picks y: 1..3\nend with score 2 * x - y\n"
        self.open_saved(synth.solve(game, threads=1))
        self.assertIn("Ann plays x = 3. Your move, as Ben.", self.text("#status"))
        self.click("#side option[value=Ann]")
        self.click("#start")
        self.click("#choices button:last-child")
        self.assertIn("Ben plays y = 3.", self.text("#status"))

    def test_a_graph(self) -> None:
        self.open_served(synth.solve("imo2018", graph=EXAMPLES / "petersen.col", k=2, threads=1))
        self.play_to_the_end("graph", "Amy wins.")

    def test_the_angel(self) -> None:
        self.open_served(synth.solve("angel", p=2, rounds=4, threads=1))
        self.play_to_the_end("angel", "The Angel wins.")

    def test_the_triangle(self) -> None:
        self.open_served(synth.solve("imo2026", theta=30, threads=1))
        self.fill("#entry", "100", "50", "50")
        self.assertIn("180", self.text("#notice"))
        self.fill("#entry", "83", "56", "41")
        self.play_to_the_end("triangle", "Mulan wins.")

    def test_a_size_is_chosen_and_a_saved_page_tells_its_limits(self) -> None:
        self.open_saved(synth.solve(EXAMPLES / "subtraction.game", threads=1))
        self.fill("#setup", "1000")
        self.assertIn("holds only starts with n = 0, 1, 2", self.text("#notice"))
        self.fill("#setup", "14")
        self.play_to_the_end("subtraction", "Bob wins.")
        self.open_saved(synth.solve("imo2026", theta=60, threads=1))
        self.fill("#entry", "83", "56", "41")
        self.assertIn("holds only part of the strategy", self.text("#notice"))

    def test_exploring_marks_each_move(self) -> None:
        """In 3 by 3 Notakto, only the centre wins."""
        self.open_served(synth.solve(EXAMPLES / "notakto.game", threads=1))
        self.click("#explore")
        self.click("#restart")
        self.until(lambda: not self.all("[data-mark='?']"))
        marks = "".join(str(button.get_attribute("data-mark")) for button in self.all("button.area"))
        self.assertEqual(marks, "✗✗✗✗✓✗✗✗✗")
        self.look("explore")

    def test_the_keyboard_is_enough(self) -> None:
        self.open_served(synth.solve(EXAMPLES / "tic-tac-toe.pg", threads=1))
        for keys in (Keys.TAB + Keys.ARROW_DOWN + Keys.ARROW_RIGHT + Keys.ENTER, Keys.ENTER):
            webdriver.ActionChains(self.browser).send_keys(keys).perform()
            self.settle()
        moves = [item.text.splitlines()[0] for item in self.all("#log li")]
        self.assertEqual((len(moves), moves[-1]), (4, "Black b2"))

    def test_names_stay_text(self) -> None:
        result = synth.solve(MARKUP, language="gdl", threads=1)
        for open_page in (self.open_saved, self.open_served):
            open_page(result)
            self.assertIn("<script>", self.text("#answer"))
            self.play_to_the_end("markup", "<script> wins.")
            self.assertIn("</script><!--", self.text("#log"))
            self.assertEqual(len(self.all("script")), 2)

"""The server of `synth play --web`, without a browser."""

import json
import unittest
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from serving import EXAMPLES, served

import synth


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.result = synth.solve(EXAMPLES / "subtraction.game", threads=1)
        self.url = urlsplit(self.enterContext(served(self.result)))

    def send(self, path: str, body: str | None = None, headers: dict[str, str] | None = None) -> tuple[int, bytes]:
        connection = HTTPConnection("127.0.0.1", self.url.port)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", path, body and body.encode(), headers or {})
        response = connection.getresponse()
        return response.status, response.read()

    def call(self, name: str, **request: object) -> dict[str, Any]:
        line = {"parameters": ["10"], "side": None, "moves": [], "explore": False}
        reply: dict[str, Any] = json.loads(self.send(f"/{name}?{self.url.query}", json.dumps(line | request))[1])
        return reply

    def test_only_its_own_page_is_let_in(self) -> None:
        home = "/?" + self.url.query
        self.assertEqual(self.url.hostname, "127.0.0.1")
        self.assertEqual(self.send(home, headers={"Origin": f"http://{self.url.netloc}"})[0], 200)
        self.assertEqual(self.send(home, headers={"Host": f"localhost:{self.url.port}"})[0], 200)
        for path in ("/", "/?token=", home[:-1], home + "0", "/view"):
            self.assertEqual(self.send(path)[0], 403, path)
        for header in ({"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}):
            self.assertEqual(self.send(home, headers=header)[0], 403, header)
        self.assertEqual(self.send("/certificate?" + self.url.query)[0], 404)

    def test_a_body_has_a_limit(self) -> None:
        path = "/view?" + self.url.query
        self.assertEqual(self.send(path, " " * 100_000)[0], 413)
        self.assertEqual(self.send(path, "", {"Transfer-Encoding": "chunked"})[0], 411)
        self.assertIn("error", json.loads(self.send(path, "{")[1]))

    def test_a_port_in_use_is_refused(self) -> None:
        with self.assertRaisesRegex(synth.Error, "in use"), served(self.result, "--port", str(self.url.port)):
            pass

    def test_mistakes_are_told(self) -> None:
        self.assertIn("where", self.call("view", parameters=["-1"])["error"])
        self.assertIn("does not allow", self.call("view", moves=["2"])["error"])

    def test_moves_are_judged_as_the_theory_has_it(self) -> None:
        """With takes of 1, 3 and 4, the mover loses the piles that are 0 or 2 modulo 7."""
        for before in ([], ["4"], ["1", "1"]):
            pile = 10 - sum(map(int, before))
            for take in (1, 3, 4):
                reply = self.call("judge", explore=True, moves=before, move=str(take), seconds=30)
                self.assertEqual(reply, {"good": (pile - take) % 7 in (0, 2)})

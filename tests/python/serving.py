"""What the tests of the page share."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import synth

EXAMPLES = Path(__file__).parents[2] / "examples"


@contextmanager
def served(result: synth.Result, *flags: str) -> Iterator[str]:
    """Runs `synth play --web`, and gives its URL."""
    with tempfile.TemporaryDirectory() as folder:
        result.save(Path(folder, "certificate"))
        command = ["synth", "play", "certificate", "--web", "--threads", "1", *flags]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout and server.stderr
                url = server.stdout.readline().strip()
                if not url:
                    raise synth.Error(server.stderr.read())
                yield url
            finally:
                server.terminate()

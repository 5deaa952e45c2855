"""A result, and the forms in which its strategy can be shown."""

import html
import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._program import Error, flags, run


@dataclass(frozen=True)
class Page:
    """The page of `synth show --html`. In a notebook, it can be played in its cell."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return (
            '<iframe sandbox="allow-scripts allow-forms" title="Play against the strategy" '
            f'style="width: 100%; height: 44em; border: 0" srcdoc="{html.escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True)
class Result:
    """What `synth --json` prints, with the certificate. `result["condition"]` is `result.json["condition"]`."""

    json: Mapping[str, Any]
    certificate: bytes | None = field(default=None, repr=False)

    def __getitem__(self, key: str) -> Any:  # noqa: ANN401 (JSON has no narrower type that is of use)
        return self.json[key]

    def __bool__(self) -> bool:
        raise TypeError("a result may be true, false or unknown: test its .answer")

    @property
    def answer(self) -> bool | None:
        """Whether the player who was asked about wins. None where that is unknown, and then `reason` says why."""
        answer: bool | None = self.json["answer"]
        return answer

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the certificate, whole or not at all."""
        target = Path(path).resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            self._write_certificate(folder).replace(target)

    def text(self, **options: object) -> str:
        """The strategy in words. The options here and below are the flags of `synth show`."""
        return self._show(None, options)

    def svg(self, **options: object) -> str:
        """The strategy as a picture."""
        return self._show("svg", options)

    def lean(self, **options: object) -> str:
        """The claim as a theorem of Lean 4."""
        return self._show("lean", options)

    def page(self, **options: object) -> Page:
        """A page on which to play against the strategy."""
        return Page(self._show("html", options))

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.certificate else None

    def _write_certificate(self, folder: str) -> Path:
        if self.certificate is None:
            raise Error("this result has no certificate")
        path = Path(folder, "certificate")
        path.write_bytes(self.certificate)
        return path

    def _show(self, form: str | None, options: Mapping[str, object]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            words = ["show", str(self._write_certificate(folder)), *flags(options)]
            if form is None:
                return run(words, unknown_is_fine=False)
            shown = Path(folder, "shown")
            run([*words, f"--{form}={shown}"], unknown_is_fine=False)
            return shown.read_text(encoding="utf-8")

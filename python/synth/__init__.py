"""Decides two-player games, with certificates.

Each call runs the `synth` program. A keyword argument is the flag of the same name, so `timeout=10` is `--timeout 10`,
`for_="Bob"` is `--for Bob`, and `set={"n": 7}` is `--set n=7`.
"""

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ._program import Error, InputError, Refused, Stopped, flags, run
from ._result import Page, Result

__all__ = ["Error", "InputError", "Page", "Refused", "Result", "Stopped", "check", "solve", "table"]

_BUILT_IN = ("imo2018", "angel", "imo2026")
_Source = str | os.PathLike[str]


def _game_words(sources: Sequence[_Source], language: str, folder: str) -> list[str]:
    if len(sources) == 1 and sources[0] in _BUILT_IN:
        return [str(sources[0])]
    words = ["game"]
    for name, source in zip(("text", "problem"), sources, strict=False):
        if isinstance(source, str) and "\n" in source:
            path = Path(folder, f"{name}.{language}")
            path.write_text(source, encoding="utf-8")
        else:
            path = Path(source).absolute()
        words.append(str(path))
    return words


def _ask(sources: Sequence[_Source], language: str, folder: str, options: Mapping[str, object]) -> dict[str, Any]:
    words = [*_game_words(sources, language, folder), "--json", *flags(options)]
    try:
        reply: dict[str, Any] = json.loads(run(words, unknown_is_fine=True))
    except InputError as error:
        raise InputError(str(error).replace(folder + os.sep, "")) from None
    return reply


def solve(
    game: _Source,
    problem: _Source | None = None,
    *,
    set: Mapping[str, object] | None = None,
    language: str = "game",
    certificate: bool = True,
    **options: object,
) -> Result:
    """Decides one question. Any answer has been checked, and a limit gives a result whose answer is None.

    `game` is a path, a text of several lines, or "imo2018", "angel" or "imo2026". `language` is the extension that a
    text would have as a file, and `problem` is the second file of BDDL.
    """
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "certificate")
        sources = [game] if problem is None else [game, problem]
        if "cert" in options:
            raise InputError("use Result.save to write the certificate")
        reply = _ask(sources, language, folder, {"set": set, "cert": saved if certificate else None, **options})
        return Result(reply, saved.read_bytes() if saved.exists() else None)


def table(
    game: _Source,
    problem: _Source | None = None,
    *,
    set: Mapping[str, object] | None = None,
    language: str = "game",
    **options: object,
) -> list[dict[str, Any]]:
    """Asks once for each value of every `range` among the arguments. `pandas.DataFrame` takes the rows as they are.

    A row has the values, and then the keys of the result. A value whose name is one of those keys is under "set_NAME".
    """
    with tempfile.TemporaryDirectory() as folder:
        reply = _ask([game] if problem is None else [game, problem], language, folder, {"set": set, **options})
    if "table" not in reply:
        raise InputError("a table needs a range, such as set={'n': range(1, 10)}")
    if "reason" in reply:
        raise Stopped(f"the table was cut short: {reply['reason']}")
    entries = reply["table"]
    keys = {key for entry in entries for key in entry}
    values = [{f"set_{name}" if name in keys else name: one for name, one in row.pop("set").items()} for row in entries]
    return [chosen | entry for chosen, entry in zip(values, entries, strict=True)]


def check(certificate: Result | bytes | _Source, **options: object) -> Result:
    """Checks a result, a certificate's bytes or its file, without a solver. Raises `Refused` where it is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(certificate, bytes):
            certificate = Result({}, certificate)
        path = certificate._write_certificate(folder) if isinstance(certificate, Result) else Path(certificate)
        reply = json.loads(run(["check", str(path.absolute()), "--json", *flags(options)], unknown_is_fine=True))
        return Result(reply, path.read_bytes() if reply["checked"] else None)

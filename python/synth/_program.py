"""Runs the synth program: keyword arguments become its flags, and its exit codes become exceptions."""

import os
import shutil
import signal
import subprocess
import sysconfig
from collections.abc import Iterator, Mapping, Sequence

_REFUSED, _BAD_INPUT, _UNKNOWN = 1, 2, 3


class Error(Exception):
    """Anything that synth reports as a failure."""


class InputError(Error, ValueError):
    """A malformed game, certificate or option, or a file that cannot be read or written."""


class Refused(Error):
    """A well-formed certificate that does not prove its claim."""


class Stopped(Error):
    """A limit came before there was anything to show."""


def program() -> str:
    """The program that was installed with this package, or else the one on PATH."""
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path(), sysconfig.get_path("scripts", "posix_user")]
    found = shutil.which("synth", path=os.pathsep.join(folders))
    if found is None:
        raise Error("the synth program is neither in this Python environment nor on PATH")
    return found


def _word(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, range):
        if value.step != 1:
            raise InputError(f"{value} must go in steps of 1")
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, list | tuple):
        return ",".join(map(_word, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def flags(options: Mapping[str, object]) -> Iterator[str]:
    """True is a bare flag, None and False are left out, and a list or a mapping repeats its flag."""
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if value is True:
            yield flag
        elif isinstance(value, Mapping):
            for key, one in value.items():
                yield f"{flag}={key}=[{_word(one)}]" if isinstance(one, list | tuple) else f"{flag}={key}={_word(one)}"
        elif isinstance(value, list):
            yield from (f"{flag}={_word(one)}" for one in value)
        elif value is not None and value is not False:
            yield f"{flag}={_word(value)}"


def run(words: Sequence[str], *, unknown_is_fine: bool) -> str:
    """Returns the program's output. On Ctrl-C, the program gets to save its checkpoint and cancel its jobs."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [program(), *words], stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
    ) as process:
        try:
            output, errors = process.communicate()
        except BaseException:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    code = process.returncode
    if code == 0 or (code == _UNKNOWN and unknown_is_fine):
        return output
    failure = {_REFUSED: Refused, _BAD_INPUT: InputError, _UNKNOWN: Stopped}.get(code)
    message = (errors or output).strip().removeprefix("synth: ")
    raise failure(message) if failure else Error(f"synth ended with status {code}: {message}")

"""Solves seeded games on numbers for all their starts, and counts those proved within 10 processor seconds each.

subtraction: one heap, and two to four amounts of at most 20.
two-heaps:   two to four moves, each of which takes up to 3 from each heap.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import tempfile

LIMIT = 10
SYNTH = os.environ.get("SYNTH", "synth")


def subtraction(rng: random.Random) -> tuple[str, str]:
    amounts = sorted(rng.sample(range(1, 21), rng.choice([2, 3, 4, 4])))
    source = f"""players A, B
param n: int where n >= 0
var pile: int = n
loop {{ for p: players {{
  p picks take: {{{", ".join(map(str, amounts))}}} where take <= pile
  pile = pile - take
}} }}
"""
    return str(amounts), source


def two_heaps(rng: random.Random) -> tuple[str, str]:
    moves = sorted(rng.sample([(i, j) for i in range(4) for j in range(4) if i + j], rng.choice([2, 3, 4])))
    allowed = " or ".join(f"i == {i} and j == {j}" for i, j in moves)
    source = f"""players A, B
param m, n: int where m >= 0 and n >= 0
var a: int = m
var b: int = n
loop {{ for p: players {{
  p picks i, j: 0..3 where ({allowed}) and i <= a and j <= b
  a, b = a - i, b - j
}} }}
"""
    return str(moves), source


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(source: str, timeout: int) -> tuple[dict[str, object], float]:
    """Returns the result, and the processor seconds that it took."""
    with tempfile.NamedTemporaryFile("w", suffix=".game") as file:
        file.write(source)
        file.flush()
        before = processor_seconds()
        command = [SYNTH, "game", file.name, "--json", "--threads", "1", "--timeout", str(timeout)]
        ran = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    return json.loads(ran.stdout), processor_seconds() - before


def main() -> None:
    families = {"subtraction": subtraction, "two-heaps": two_heaps}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--family", choices=families, help="by default, both")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many games of each family")
    parser.add_argument("--timeout", type=int, default=LIMIT, help="by the clock: raise it on a busy machine")
    options = parser.parse_args()
    subprocess.run([SYNTH, "--version"], check=True)
    for name in [options.family] if options.family else families:
        proved = 0
        for seed in range(options.first, options.first + options.count):
            moves, source = families[name](random.Random(seed))
            result, seconds = solve(source, options.timeout)
            proved += result["answer"] is not None and seconds <= LIMIT
            method = "unknown" if result["answer"] is None else result["method"]
            print(f"{name} {seed:5} {moves:34} {method:10} {seconds:5.1f} s", flush=True)
        print(f"{name}: {proved} of {options.count} proved within {LIMIT} s each")


if __name__ == "__main__":
    main()

"""Times probes of nine from Python, and `query --batch` on the same positions.

Usage: python benchmark.py FOLDER [ROWS]
"""

import subprocess
import sys
import tempfile
import time
import timeit
from math import comb

import numpy as np

import merels

folder, rows = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
tables = merels.open_tablebase(folder, "nine")
names, generator = tables.game.points, np.random.default_rng(1)

# Each position of the game is as likely as any other, so hardly two share a frame.
counts = tables.tables()
sizes = np.array([float(comb(24, a) * comb(24 - a, b)) for a, b, _, _ in counts])
shares = generator.multinomial(rows, sizes / sizes.sum())
samples = [tables.sample(table, share, seed=1) for table, share in zip(counts, shares)]
mover, opponent, hand, other_hand, expected, _ = generator.permutation(np.hstack(samples), axis=1)

tables = merels.open_tablebase(folder, "nine")
start = time.perf_counter()
results, _ = tables.probe_arrays(mover, opponent, hand, other_hand)
print(f"probe_arrays, {rows} scattered rows: {time.perf_counter() - start:.2f} s")
if (results != expected).any():
    sys.exit("the results differ")

start = time.perf_counter()
tables.probe_actions(*(column[: rows // 10] for column in (mover, opponent, hand, other_hand)))
print(f"probe_actions, {rows // 10} of them: {time.perf_counter() - start:.2f} s")


def points(men: int) -> str:
    return ",".join(name for number, name in names.items() if men >> number & 1) or "-"


with tempfile.TemporaryFile("w+") as lines:
    for a, b, c, d in np.stack([mover, opponent, hand, other_hand], axis=1).tolist():
        print(points(a), points(b), c, d, "w", file=lines)
    lines.seek(0)
    command = [sys.executable, "-m", "merels", "query", "nine", "--batch", "--db", folder]
    start = time.perf_counter()
    subprocess.run(command, stdin=lines, stdout=subprocess.DEVNULL, check=True)
    print(f"query --batch, the same rows from a file: {time.perf_counter() - start:.2f} s")

TEXT = "a1,a4,b6,d2,d7,e4,f2 b2,c3,d3,d6,g1,g7 0 0 b"
for kind, position in [("a Position", merels.Position("nine", TEXT)), ("text", TEXT)]:
    scope = {"tables": tables, "position": position}
    seconds = min(timeit.repeat("tables.probe(position)", globals=scope, number=100_000))
    print(f"probe of {kind}, cached: {seconds * 10:.2f} µs")

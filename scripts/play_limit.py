#!/usr/bin/env python3
"""Plays seeded won and drawn positions out under a move limit, from the tables for that limit.

The positions have empty hands and a random count of quiet plies. Half of the wins have no ply to
spare, and in half of the draws the player would lose with one more ply to go. Both sides are
`merels engine`. This script is the referee: it counts the quiet plies and the repetitions itself.
It fails unless every win is won and no draw is lost.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from play_out import BATCH, MOST_BATCHES, Engine, Tables, draw_position

LEAST_TIGHT = 6
"""The least dtz of a position that is put right at the limit, so that there is a way to go."""


@dataclass(frozen=True)
class Start:
    """A position with the player, White, to move."""

    men: str
    quiet: int

    def __str__(self) -> str:
        return f"{self.men} quiet={self.quiet}"


def draw_starts(
    tables: Tables,
    count: int,
    result: str,
    quiet_for: Callable[[Any], int | None],
    rng: random.Random,
) -> list[Start]:
    """Distinct starts of a `result`. `quiet_for` gives the count for a value after no quiet ply."""
    points, stats = tables.points(), tables.ask("stats", "--json")[0]["tables"]
    urn = [table for table in stats if table["hands"] == [0, 0]]

    def values(positions: list[str]) -> list[Any]:
        return tables.ask("query", "--batch", "\n".join(positions))

    starts: dict[str, Start] = {}
    for _ in range(MOST_BATCHES):
        positions = [draw_position(table, points, rng) for table in rng.choices(urn, k=BATCH)]
        # A dtz of 0 is a finished game.
        live = [
            pair for pair in zip(positions, values(positions), strict=True) if pair[1]["dtz"] != 0
        ]
        drawn = [
            Start(men, quiet) for men, value in live if (quiet := quiet_for(value)) is not None
        ]
        for start, value in zip(drawn, values(list(map(str, drawn))), strict=True):
            if value["result"] == result:
                starts[start.men] = start
        if len(starts) >= count:
            return list(starts.values())[:count]
    sys.exit(f"error: {tables.folder} gave only {len(starts)} of {count} positions")


@dataclass(frozen=True)
class Game:
    record: str
    plies: int
    ending: str
    """`won`, `lost`, `limit` or `repetition`."""


def play(engines: tuple[Engine, Engine], start: Start, limit: int, seed: int) -> Game:
    record, seeds = f"position fen {start} moves", random.Random(f"{seed} {start}")
    men = [frozenset(side.split(",")) for side in start.men.split()[:2]]
    quiet, plies = start.quiet, 0
    seen = Counter([(*men, 0)])

    def ask(side: int) -> str:
        return engines[side].go(record, seeds.getrandbits(31)).move

    while True:
        side = plies % 2
        move = ask(side)
        if move.startswith("x"):
            # A removal is owed, so the turn is still the other's.
            move = ask(1 - side)
            men[side] -= {move[1:]}
            record, quiet, seen = f"{record} {move}", 0, Counter([(*men, side)])
        elif move == "none":
            return Game(record, plies, "won" if side else "lost")
        elif quiet >= limit:
            return Game(record, plies, "limit")
        elif seen[(*men, side)] >= 3:
            return Game(record, plies, "repetition")
        elif move == "draw":
            sys.exit(f"error: the engine takes this game to be drawn: {record}")
        else:
            men[side] ^= set(move.split("-"))
            record, quiet, plies = f"{record} {move}", quiet + 1, plies + 1
            seen[(*men, 1 - side)] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="with the tables of the game under the limit")
    parser.add_argument("--rival", metavar="FOLDER", help="the opponent's, if it is another")
    parser.add_argument("--merels", default="target/release/merels", help="the program")
    parser.add_argument("--game", default="nine", help="with any other rule options, in quotes")
    parser.add_argument("--move-limit", type=int, default=40, metavar="PLIES", dest="limit")
    parser.add_argument("--positions", type=int, default=2000, help="of wins, and of draws")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.positions < 2 or args.limit <= LEAST_TIGHT:
        parser.error(f"--positions must be at least 2, and --move-limit more than {LEAST_TIGHT}")
    if "--endgame-limit" in args.game or "morabaraba" in args.game:
        parser.error("the referee here keeps no limit but --move-limit")
    started, rng, limit = time.monotonic(), random.Random(args.seed), args.limit
    game = f"{args.game} --move-limit {limit}"
    own, rival = (Tables(args.merels, game, it) for it in (args.folder, args.rival or args.folder))

    def tight(result: str, lateness: int) -> Callable[[Any], int | None]:
        def quiet_for(value: Any) -> int | None:
            fits = value["result"] == result and value["dtz"] >= LEAST_TIGHT
            return limit - value["dtz"] + lateness if fits else None

        return quiet_for

    def any_count(_: Any) -> int:
        return rng.randrange(limit)

    half, failures = args.positions // 2, 0
    engines = Engine(own, limit), Engine(rival, limit)
    with engines[0].process, engines[1].process, ThreadPoolExecutor(4) as pool:
        for result, at_the_limit, wanted in [
            ("win", tight("win", 0), {"won"}),
            ("draw", tight("loss", 1), {"won", "limit", "repetition"}),
        ]:
            starts = draw_starts(own, half, result, at_the_limit, rng)
            starts += draw_starts(own, args.positions - half, result, any_count, rng)
            games = list(pool.map(lambda start: play(engines, start, limit, args.seed), starts))
            failed = [it for it in games if it.ending not in wanted]
            for it in failed[:5]:
                print(f"a {result} ends as `{it.ending}`: {it.record}")
            failures += len(failed)
            endings = Counter(it.ending for it in games).most_common()
            print(
                f"{game}: {len(games)} {result}s end as "
                f"{', '.join(f'{count} {ending}' for ending, count in endings)}. They took "
                f"{sum(it.plies for it in games)} plies, the longest {max(it.plies for it in games)}."
            )
    print(f"{time.monotonic() - started:.0f} s.")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()

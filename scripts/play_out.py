#!/usr/bin/env python3
"""Plays seeded won positions out from quick tables, against the longest defence from full ones.

Half of the positions are deeper than --deep plies. Each side is one `merels engine`, and the
defender's is the referee. The script fails unless every game is won with no position coming up
three times, and the defender's tables call the game lost at each of its turns.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from typing import Any

LONGEST_GAME = 5_000
"""In plies. A game that has not ended by then counts as not won."""
BATCH = 10_000
MOST_BATCHES = 500


@dataclass(frozen=True)
class Tables:
    """A game in a folder."""

    program: str
    game: str
    folder: str

    def command(self, name: str) -> list[str]:
        return [self.program, name, *self.game.split(), "--db", self.folder]

    def ask(self, name: str, flag: str, lines: str = "") -> list[Any]:
        command = [*self.command(name), flag]
        done = subprocess.run(command, input=lines, text=True, stdout=subprocess.PIPE, check=False)
        if done.returncode != 0:
            sys.exit(f"error: `{' '.join(command)}` failed")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def points(self) -> list[str]:
        return sorted(turn["move"] for turn in self.ask("query", "--json")[0]["moves"])


@dataclass(frozen=True)
class Win:
    """A position in which White is to move, and wins."""

    position: str
    depth: int


def draw_position(table: Any, points: list[str], rng: random.Random) -> str:
    """Any position of a table that `stats` lists, with White to move."""
    white, black = table["men"]
    men = rng.sample(points, white + black)
    sides = (",".join(sorted(side)) or "-" for side in (men[:white], men[white:]))
    return " ".join([*sides, *map(str, table["hands"]), "w"])


def draw_wins(full: Tables, count: int, least: int, most: float, rng: random.Random) -> list[Win]:
    """Distinct random wins of a depth from `least` to `most`."""
    points, stats = full.points(), full.ask("stats", "--json")[0]["tables"]
    urn = [table for table in stats if (table["longest_win"] or 0) >= least]

    wins: dict[str, Win] = {}
    for _ in range(MOST_BATCHES if urn else 0):
        tables = rng.choices(urn, k=BATCH)
        positions = [draw_position(table, points, rng) for table in tables]
        values = full.ask("query", "--batch", "\n".join(positions))
        for table, position, value in zip(tables, positions, values, strict=True):
            if value["result"] == "win" and least <= (value["plies"] or 0) <= most:
                wins[position] = Win(position, value["plies"])
                # Deep wins are rare, so a table that has given one is drawn from more often.
                urn.append(table)
        if len(wins) >= count:
            return list(wins.values())[:count]
    sys.exit(f"error: {full.folder} gave only {len(wins)} wins in {least} to {most} plies")


@dataclass(frozen=True)
class Answer:
    move: str
    remarks: list[str]
    """Its `info string` lines: the value, or how the game has ended."""


class Engine:
    """A perfect player, by default with no move limit, which any thread may ask."""

    def __init__(self, tables: Tables, limit: int = 0) -> None:
        pipe = subprocess.PIPE
        command = tables.command("engine")
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        assert self.process.stdin and self.process.stdout
        self.input, self.output, self.lock = self.process.stdin, self.process.stdout, Lock()
        for name in ("NMoveRule", "EndgameNMoveRule"):
            self.input.write(f"setoption name {name} value {limit}\n")
        self.input.write("setoption name ClaimDraws value true\n")

    def go(self, game: str, seed: int) -> Answer:
        """The same seed gives the same choice, whatever was asked before."""
        with self.lock:
            self.input.write(f"setoption name Seed value {seed}\n{game}\ngo\n")
            self.input.flush()
            remarks: list[str] = []
            for line in map(str.strip, self.output):
                if line.startswith("bestmove "):
                    return Answer(line.removeprefix("bestmove "), remarks)
                if "sanmill_error" in line:
                    sys.exit(f"error: {line}")
                if line.startswith("info string "):
                    remarks.append(line.removeprefix("info string "))
        sys.exit("error: the engine has ended")


@dataclass(frozen=True)
class Game:
    record: str
    plies: int
    fault: str | None


def play(winner: Engine, defender: Engine, win: Win, seed: int) -> Game:
    record, plies = f"position fen {win.position} moves", 0
    seeds = random.Random(f"{seed} {win.position}")

    def ask(engine: Engine) -> Answer:
        return engine.go(record, seeds.getrandbits(31))

    while plies < LONGEST_GAME:
        mover, other = (defender, winner) if plies % 2 else (winner, defender)
        answer = ask(mover)
        if answer.move.startswith("x"):
            # A removal is owed, so the turn is still the other's.
            record += f" {ask(other).move}"
            continue
        if answer.move in ("none", "draw"):
            ending = ask(defender).remarks[0]
            return Game(record, plies, None if ending.endswith("White wins") else ending)
        if mover is defender and not answer.remarks[0].startswith("value loss in "):
            return Game(record, plies, f"the defender has the {answer.remarks[0]}")
        record, plies = f"{record} {answer.move}", plies + 1
    return Game(record, plies, "the game does not end")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quick", help="the winner's folder, which must hold no depths")
    parser.add_argument("full", help="the defender's folder")
    parser.add_argument("--merels", default="target/release/merels", help="the program")
    parser.add_argument("--game", default="nine", help="with any rule options, in quotes")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--deep", type=int, default=60, metavar="PLIES")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.positions < 2:
        parser.error("--positions must be at least 2")
    started, rng = time.monotonic(), random.Random(args.seed)
    quick, full = (Tables(args.merels, args.game, folder) for folder in (args.quick, args.full))
    if any(table["total_plies"] is not None for table in quick.ask("stats", "--json")[0]["tables"]):
        sys.exit(f"error: {args.quick} has full tables of {args.game}, which the winner would use")

    deep = args.positions // 2
    wins = draw_wins(full, deep, args.deep + 1, float("inf"), rng)
    wins += draw_wins(full, args.positions - deep, 1, args.deep, rng)
    winner, defender = Engine(quick), Engine(full)
    # With several games in hand, both engines are kept busy.
    with winner.process, defender.process, ThreadPoolExecutor(4) as pool:
        games = list(pool.map(lambda win: play(winner, defender, win, args.seed), wins))

    failed = [game for game in games if game.fault]
    for game in failed[:5]:
        print(f"not won, as {game.fault}: {game.record}")
    print(
        f"{args.game}: {len(games) - len(failed)} of {len(games)} won, {deep} of them deeper than "
        f"{args.deep} plies, the deepest {max(win.depth for win in wins)}. They took "
        f"{sum(game.plies for game in games)} plies, where the shortest wins take "
        f"{sum(win.depth for win in wins)}; the longest game had "
        f"{max(game.plies for game in games)}. {time.monotonic() - started:.0f} s."
    )
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()

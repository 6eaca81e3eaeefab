#!/usr/bin/env python3
"""Plays seeded matches between the perfect level and others, through `merels engine`.

`merels review` then judges every game. The script fails if a turn of the perfect level was worth
less than its position, or if a win took more plies than were announced. Colours alternate. Draws by
repetition and by the move limit apply until a win is announced.
"""

import argparse
import json
import math
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

LIMITS = {"NMoveRule": "100", "EndgameNMoveRule": "100", "ThreefoldRepetitionRule": "true"}
NO_LIMITS = {"NMoveRule": "0", "EndgameNMoveRule": "0", "ThreefoldRepetitionRule": "false"}
SIDES = ("white", "black")


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def set(self, **options: str) -> None:
        self.input.writelines(f"setoption name {n} value {v}\n" for n, v in options.items())

    def go(self, position: str) -> tuple[str, str]:
        """The move, and the value that is announced with it, such as `win in 7`."""
        self.input.write(f"{position}\ngo\n")
        self.input.flush()
        value = ""
        for line in map(str.strip, self.output):
            if line.startswith("info string value "):
                value = line.removeprefix("info string value ")
            elif line.startswith("bestmove "):
                return line.removeprefix("bestmove "), value
            elif "sanmill_error" in line:
                sys.exit(f"error: {line}")
        sys.exit("error: the engine has ended")


@contextmanager
def engine(command: list[str]) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        yield Engine(process)


@dataclass
class Game:
    position: str
    side: str
    """The side of the perfect level."""
    announced: list[str]
    """The value that it gave before each of its turns."""


def play(perfect: Engine, opponent: Engine, seed: int) -> Game:
    game = Game("position startpos moves", SIDES[seed % 2], [])
    mover, other = (perfect, opponent) if game.side == "white" else (opponent, perfect)
    perfect.set(Seed=str(2 * seed), ClaimDraws="true", **LIMITS)
    opponent.set(Seed=str(2 * seed + 1), ClaimDraws="true", **LIMITS)
    while True:
        move, value = mover.go(game.position)
        if move in ("draw", "none"):
            return game
        if move.startswith("x"):
            # A removal is owed, so the turn is still the other's.
            move, _ = other.go(game.position)
        else:
            if mover is perfect:
                game.announced.append(value)
            if value.startswith("win"):
                mover.set(**NO_LIMITS)
                other.set(**NO_LIMITS)
            mover, other = other, mover
        game.position += f" {move}"


def result(game: Game, turns: list[dict[str, Any]]) -> str:
    """How the game ended for the perfect level, after checking each of its turns."""
    last = turns[-1]
    ending = "draw" if last["plies"] != 1 else "win" if last["side"] == game.side else "loss"
    own = [(len(turns) - i, turn) for i, turn in enumerate(turns) if turn["side"] == game.side]
    for (plies_left, turn), announced in zip(own, game.announced, strict=True):
        worth = turn["result"] + (f" in {turn['plies']}" if turn["plies"] else "")
        is_late = turn["result"] == "win" and (ending != "win" or plies_left > turn["plies"])
        if worth != announced or "mistake" in turn or is_late:
            sys.exit(f"error: {announced} was announced before {turn}\nin {game.position}")
    return ending


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("merels", help="the program")
    parser.add_argument("opponents", nargs="+", metavar="LEVEL")
    parser.add_argument("--db", help="the folder of tables")
    parser.add_argument("--game", default="nine", help="with any rule options, in quotes")
    parser.add_argument("--games", type=int, default=500, help="against each level")
    parser.add_argument("--no-traps", action="store_true", help="draw by any turn, at random")
    args = parser.parse_args()
    rules = [*args.game.split(), *(["--db", args.db] if args.db else [])]

    command = [args.merels, "engine", *rules]
    for level in args.opponents:
        with engine(command) as perfect, engine([*command, "--level", level]) as opponent:
            perfect.set(SetTraps=str(not args.no_traps))
            games = [play(perfect, opponent, seed) for seed in range(args.games)]
        records = "\n".join(game.position for game in games)
        review = [args.merels, "review", *rules, "--json"]
        reviews = subprocess.check_output(review, input=records, text=True).splitlines()
        results = [result(g, json.loads(r)["turns"]) for g, r in zip(games, reviews, strict=True)]
        won, drawn, lost = map(results.count, ("win", "draw", "loss"))
        share, turns = won / len(games), sum(len(game.announced) for game in games)
        error = math.sqrt(share * (1 - share) / len(games))
        print(
            f"against {level}: {won} won ({share:.1%}, standard error {error:.1%}), {drawn} drawn, "
            f"{lost} lost; all {turns} turns kept their value",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""Building tables."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import NamedTuple

from merels import _native
from merels._arguments import absolute, optional
from merels._native import Game


class Progress(NamedTuple):
    """How far a solve is."""

    done: int
    """The tables that this call has finished."""
    total: int
    """Those that it has to solve in all."""
    share: float
    """An estimate of the work that is done, from 0 to 1."""


def solve(
    folder: str | os.PathLike[str],
    game: Game | str,
    *,
    quick: bool = False,
    max_men: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: bool | Callable[[Progress], object] = True,
) -> None:
    """Builds those tables of `game` that `folder` lacks, as `merels solve` does.

    `quick` tables have the dtz in place of the depth. With `max_men` it solves only the endgames of up
    to so many men a side. `memory` is the most to use, in bytes. `progress` goes to standard error, to
    a function, or nowhere.

    Ctrl-C, or an exception from that function, stops it. The finished tables stay, and the next call
    goes on from them.
    """
    line = _Line(Game(game), is_shown=progress is True)

    def report(news: tuple[int, int, float] | None) -> None:
        if news is None:
            line.show(f"Waiting for another merels that is writing to {folder}")
        elif callable(progress):
            progress(Progress(*news))
        else:
            line.advance(Progress(*news))

    try:
        _native.solve(
            absolute(folder),
            game,
            quick,
            optional("max_men", max_men, 3, 255),
            optional("threads", threads, 1),
            optional("memory", memory, 1),
            report,
        )
    finally:
        line.end()


class _Line:
    """One line of standard error, which is written over."""

    def __init__(self, game: Game, *, is_shown: bool) -> None:
        self.game, self.is_shown, self.text, self.percent = game, is_shown, "", -1

    def advance(self, progress: Progress) -> None:
        done, total, share = progress
        if total > 0 and int(100 * share) > self.percent:
            self.percent = int(100 * share)
            self.show(f"Solving {self.game}: {self.percent}%, {done} of {total} tables")

    def show(self, text: str) -> None:
        if self.is_shown:
            self.text = text.ljust(len(self.text))
            print(f"\r{self.text}", end="", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self.text:
            print(file=sys.stderr)

"""The tables of one game.

NumPy is imported on first use, so that the command starts quickly.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from merels import _native
from merels._arguments import absolute, optional, whole
from merels._native import Game, Position, Value
from merels.errors import FileError, InvalidInputError, MissingTableError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

ACTIONS = 600
"""An action below 24 places a man on that point or removes one; a move is 24 + 24 * from + to."""

ILLEGAL = -2
"""The result of an action that is not legal, which is below every other."""


class ActionValues(NamedTuple):
    """For each row and each of the `ACTIONS`, the value for the player who makes it."""

    results: NDArray[np.int8]
    """1, 0 or -1, or `ILLEGAL`."""
    plies: NDArray[np.int16]
    """-1 for none."""

    @property
    def legal(self) -> NDArray[np.bool_]:
        """The actions that can be made."""
        mask: NDArray[np.bool_] = self.results != ILLEGAL
        return mask

    @property
    def best(self) -> NDArray[np.bool_]:
        """The actions that keep the result. Won games need not end by these; see `optimal`."""
        mask: NDArray[np.bool_] = self.results == self.results.max(axis=1, keepdims=True)
        return mask & self.legal

    @property
    def optimal(self) -> NDArray[np.bool_]:
        """Those of the `best` that win in the fewest plies, or lose in the most."""
        import numpy as np

        best = self.best
        pace = np.where(best, -self.results * self.plies, np.iinfo(np.int16).min)
        mask: NDArray[np.bool_] = best & (pace == pace.max(axis=1, keepdims=True))
        return mask


class Sample(NamedTuple):
    """Positions with their values. The first four are the arguments of `probe_arrays`."""

    mover: NDArray[np.uint32]
    opponent: NDArray[np.uint32]
    mover_hand: NDArray[np.uint8]
    opponent_hand: NDArray[np.uint8]
    results: NDArray[np.int8]
    plies: NDArray[np.int16]


class Tablebase(_native.Tablebase):
    """The tables of `game` in a folder, or a pocket file. Files are opened on first use.

    `cache` is the most memory for unpacked values, in bytes; arrays with `dtz` take as much again.
    Threads can share a tablebase, a forked process can go on using it, and it can be pickled for a
    spawned one.
    """

    folder: Path
    _cache: int | None

    def __new__(  # noqa: PYI034, as `Self` needs Python 3.11
        cls, folder: str | os.PathLike[str], game: Game | str, cache: int | None = None
    ) -> Tablebase:
        self = super().__new__(cls, absolute(folder), game, optional("cache", cache, 0))
        self.folder, self._cache = absolute(folder), cache
        return self

    def __reduce__(self) -> tuple[type[Tablebase], tuple[Path, Game, int | None]]:
        return type(self), (self.folder, self.game, self._cache)

    def __enter__(self) -> Tablebase:  # noqa: PYI034
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Tablebase({str(self.folder)!r}, {str(self.game)!r})"

    def get(self, position: Position | str) -> Value | None:
        """Like `probe`, but None if no table has the position.

        Damage is still an error, and so is a folder that does not exist.
        """
        try:
            return self.probe(position)
        except MissingTableError:
            if not self.folder.exists():
                raise
            return None

    def best_turn(self, position: Position | str) -> tuple[str, Value] | None:
        """The first of `turns`, or None if the game is over."""
        return next(iter(self.turns(position)), None)

    def review(
        self, record: str | bytes | os.PathLike[str], *, format: str | None = None
    ) -> list[dict[str, Any]]:
        """What `merels review --json` says of each game in `record`: its text, bytes or Path.

        A game that stops at a fault has the key "error". `format` is as for that command.
        """
        if isinstance(record, os.PathLike):
            try:
                with open(record, "rb") as file:
                    record = file.read(_native.LONGEST_RECORD + 1)
            except OSError as cause:
                raise FileError(f"cannot read {record!s}: {cause.strerror}") from cause
        data = record.encode(errors="replace") if isinstance(record, str) else record
        return [json.loads(review) for review in self._review(data, format)]

    def probe_arrays(
        self,
        mover: ArrayLike,
        opponent: ArrayLike,
        mover_hand: ArrayLike,
        opponent_hand: ArrayLike,
        *,
        removals: ArrayLike = 0,
        quiet: ArrayLike = 0,
        dtz: bool = False,
        threads: int | None = None,
    ) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
        """The result of each row, as 1, 0 or -1, and its plies, or -1 for none.

        Each argument has an integer for each row, or is one for all. The men are sets of bits, as in
        `Game.points`. `removals` are those that the mover has yet to make, and `quiet` the plies since
        a placement or removal. A row cannot state a return ban, and is valued as without one.

        With `dtz` it reads quick tables alone, and the plies are theirs. Otherwise they are the depth,
        which only full tables have. It works on all cores, or on so many `threads`. An exception names
        the first row that it is about.
        """
        import numpy as np

        columns = self._columns(mover, opponent, mover_hand, opponent_hand, removals, quiet)
        results, plies = self._values(columns, dtz, optional("threads", threads, 1))
        return np.frombuffer(results, np.int8), np.frombuffer(plies, np.int16)

    def probe_actions(
        self,
        mover: ArrayLike,
        opponent: ArrayLike,
        mover_hand: ArrayLike,
        opponent_hand: ArrayLike,
        *,
        removals: ArrayLike = 0,
        quiet: ArrayLike = 0,
        dtz: bool = False,
        threads: int | None = None,
    ) -> ActionValues:
        """Like `probe_arrays`, for each action of each row. That takes 1.8 kB for a row.

        An action that closes a mill has the value of the best removal after it.
        """
        import numpy as np

        columns = self._columns(mover, opponent, mover_hand, opponent_hand, removals, quiet)
        results, plies = self._actions(columns, dtz, optional("threads", threads, 1))
        return ActionValues(
            np.frombuffer(results, np.int8).reshape(-1, ACTIONS),
            np.frombuffer(plies, np.int16).reshape(-1, ACTIONS),
        )

    def sample(
        self,
        table: str | tuple[int, int, int, int],
        count: int,
        *,
        seed: int,
        symmetries: bool = False,
        dtz: bool = False,
    ) -> Sample:
        """`count` positions of a table, each as likely as any other, with their values.

        `table` is one of `tables()`, or written as "6-4-0-0". The same `seed` gives the same positions.
        With `symmetries`, each takes 16 rows: itself, and then its other images. From a pocket file
        only those positions are drawn that it covers.
        """
        import numpy as np

        counts = _counts(table)
        count = whole("count", count, 0, 2**32 // (16 if symmetries else 1))
        men = self._sample(counts, count, whole("seed", seed, 0, 2**64 - 1), symmetries)
        mover, opponent = np.frombuffer(men, np.uint32).reshape(-1, 2).T.copy()
        hands = [np.full(len(mover), hand, np.uint8) for hand in counts[2:]]
        results, plies = self.probe_arrays(mover, opponent, hands[0], hands[1], dtz=dtz)
        return Sample(mover, opponent, hands[0], hands[1], results, plies)

    def _columns(self, *arrays: ArrayLike) -> list[bytes]:
        from merels._columns import as_bytes

        names = ("mover", "opponent", "mover_hand", "opponent_hand", "removals", "quiet")
        columns, fault = as_bytes(**dict(zip(names, arrays)))
        if fault:
            self._check(columns)
            raise InvalidInputError(f"row {fault.row}: {fault.cause}")
        return columns


def open_tablebase(
    folder: str | os.PathLike[str], game: Game | str, *, cache: int | None = None
) -> Tablebase:
    """The `Tablebase` of `game`, such as "nine --no-flying", in a folder or a pocket file."""
    return Tablebase(folder, game, cache)


def _counts(table: str | tuple[int, int, int, int]) -> list[int]:
    words = table.split("-") if isinstance(table, str) else [str(count) for count in table]
    if len(words) != 4 or not all(word.isdecimal() and len(word) <= 2 for word in words):
        raise InvalidInputError(f'a table is four counts, such as "6-4-0-0", not {table!r:.40}')
    return [int(word) for word in words]

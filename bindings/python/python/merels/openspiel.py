"""Exact values and a perfect bot for OpenSpiel's `nine_mens_morris`, which is the game "nine".

OpenSpiel ends a game as a draw after 200 plies. The values here do not count that.
"""

from __future__ import annotations

import operator
import random

import pyspiel

from merels import Game, InvalidInputError, Position, Tablebase, Value

_NINE = Game("nine")
_START = Position(_NINE)
# OpenSpiel numbers the points row by row, from the top left.
_POINTS = sorted(_NINE.points, key=lambda it: (-int(_NINE.points[it][1]), _NINE.points[it][0]))

TO_MERELS = (*_POINTS, *(24 + 24 * origin + goal for origin in _POINTS for goal in _POINTS))
"""Our number for each action of OpenSpiel's. `results[:, TO_MERELS]` has its order."""

FROM_MERELS = tuple(sorted(range(len(TO_MERELS)), key=TO_MERELS.__getitem__))
"""OpenSpiel's number for each action of ours."""


def position(state: pyspiel.State) -> Position:
    """The same as a position, in which a removal may be pending. Player 0 is White."""
    name = state.get_game().get_type().short_name
    if name != "nine_mens_morris":
        raise InvalidInputError(f"the state is one of {name}, not of nine_mens_morris")
    return _START.play(*(TO_MERELS[action] for action in state.history()))


def value(tables: Tablebase, state: pyspiel.State) -> Value:
    """The value for the player who is to act, or at the end for the one who would be."""
    return tables.probe(position(state))


def action_values(tables: Tablebase, state: pyspiel.State) -> dict[int, Value]:
    """Each legal action with its value for the player who makes it, the best first."""
    if state.is_terminal():
        return {}
    here = position(state)
    values: dict[int, Value] = {}
    for turn, worth in tables.turns(here):
        values.setdefault(FROM_MERELS[here.action(turn)], worth)
    return values


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays for either side. `level`, `seed` and `traps` are as for `Tablebase.choose`."""

    def __init__(
        self,
        tables: Tablebase,
        level: str = "perfect",
        *,
        seed: int | None = None,
        traps: bool = True,
    ) -> None:
        super().__init__()
        self._tables, self._level, self._traps = tables, level, traps
        self._random = random.Random(None if seed is None else operator.index(seed))

    def __reduce__(self) -> tuple[type[Bot], tuple[Tablebase], dict[str, object]]:
        return type(self), (self._tables,), dict(vars(self))

    def step(self, state: pyspiel.State) -> int:
        """The action to make in `state`."""
        here, seed = position(state), self._random.getrandbits(64)
        turn = self._tables.choose(here, self._level, seed=seed, traps=self._traps, referee=False)
        if turn is None or state.is_terminal():
            raise InvalidInputError("the game is over")
        return FROM_MERELS[here.action(turn)]

    def restart_at(self, state: pyspiel.State) -> None:
        """It keeps nothing from one step to the next."""

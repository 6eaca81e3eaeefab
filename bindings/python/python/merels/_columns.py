"""Arrays on their way to the native part, which takes the bytes of an int64 for each row."""

from __future__ import annotations

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from merels.errors import InvalidInputError


def as_bytes(**given: ArrayLike) -> list[bytes]:
    """The bytes of each column. A single number stands for every row."""
    columns = {name: _column(name, array) for name, array in given.items()}
    lengths = {name: len(column) for name, column in columns.items() if column.ndim > 0}
    short = min(lengths, key=lengths.__getitem__, default="")
    long = max(lengths, key=lengths.__getitem__, default="")
    rows = lengths.get(short, 1)
    if rows < lengths.get(long, 1):
        raise InvalidInputError(
            f"row {rows}: {short} has ended, with {rows} rows, and {long} has {lengths[long]}"
        )
    return [np.broadcast_to(column, (rows,)).tobytes() for column in columns.values()]


def _column(name: str, given: ArrayLike) -> NDArray[np.int64]:
    if np.ma.is_masked(given):
        row = np.flatnonzero(np.ma.getmaskarray(np.ma.asarray(given)))[0]
        raise InvalidInputError(f"row {row}: {name} is masked")
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.asarray(given, dtype=object)
    if array.ndim > 1:
        raise InvalidInputError(
            f"row 0: {name} has the shape {array.shape}, and needs one number for each row"
        )
    if array.dtype.kind in "iu" or array.size == 0:
        return array.astype(np.int64, copy=False)
    cells = np.asarray(given, dtype=object)
    _require_integers(name, cells.ravel())
    # Whatever is too large is refused with the rest of its row.
    return np.asarray(np.clip(cells, -1, 2**62)).astype(np.int64)


def _require_integers(name: str, cells: NDArray[Any]) -> None:
    def is_integer(cell: object) -> bool:
        return isinstance(cell, numbers.Integral) and not isinstance(cell, bool)

    def is_whole(cell: object) -> bool:
        return is_integer(cell) or (isinstance(cell, float) and cell.is_integer())

    # One empty cell turns a whole column of a data frame into floats, and is the one to name.
    for is_sound in (is_whole, is_integer):
        for row, cell in enumerate(cells):
            if not is_sound(cell):
                raise InvalidInputError(f"row {row}: {name} is {cell!r:.40}, not an integer")

"""Arrays on their way to the native part, which takes the bytes of an int64 for each row."""

from __future__ import annotations

import numbers
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Fault(NamedTuple):
    """Why a row cannot be handed over."""

    row: int
    cause: str


def as_bytes(**given: ArrayLike) -> tuple[list[bytes], Fault | None]:
    """The bytes of each column up to the first fault, and that. One number stands for every row."""
    read = {name: _column(name, array) for name, array in given.items()}
    faults = [fault for _, fault in read.values() if fault]
    lengths = {name: len(column) for name, (column, _) in read.items() if column.ndim > 0}
    short = min(lengths, key=lengths.__getitem__, default="")
    long = max(lengths, key=lengths.__getitem__, default="")
    rows = lengths.get(short, 1)
    if rows < lengths.get(long, 1):
        cause = f"{short} has ended, with {rows} rows, and {long} has {lengths[long]}"
        faults.append(Fault(rows, cause))
    first = min(faults, key=lambda fault: fault.row, default=None)
    rows = first.row if first else rows
    columns = (column.reshape(-1)[:rows] for column, _ in read.values())
    return [np.broadcast_to(column, (rows,)).tobytes() for column in columns], first


def _column(name: str, given: ArrayLike) -> tuple[NDArray[np.int64], Fault | None]:
    """Its integers, as far as the first cell that is none."""
    if np.ma.is_masked(given):
        row = int(np.flatnonzero(np.ma.getmaskarray(np.ma.asarray(given)))[0])
        before, fault = _column(name, np.ravel(np.ma.getdata(given))[:row])
        return before, fault or Fault(row, f"{name} is masked")
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.asarray(given, dtype=object)
    nothing = np.zeros(0, np.int64)
    if array.ndim > 1:
        cause = f"{name} has the shape {array.shape}, and needs one number for each row"
        return nothing, Fault(0, cause)
    if array.dtype.kind in "iu" or array.size == 0:
        return array.astype(np.int64, copy=False), None
    if array.dtype.kind in "mM":
        return nothing, Fault(0, f"{name} is a {array.dtype}, not an integer")
    cells = np.asarray(given, dtype=object)
    fault = _first_non_integer(name, cells.ravel())
    sound = cells.ravel()[: fault.row] if fault else cells
    # Whatever is too large is refused with the rest of its row.
    return np.asarray(np.clip(sound, -1, 2**62)).astype(np.int64), fault


def _first_non_integer(name: str, cells: NDArray[Any]) -> Fault | None:
    def is_integer(cell: object) -> bool:
        return isinstance(cell, numbers.Integral) and not isinstance(cell, bool)

    def is_whole(cell: object) -> bool:
        return is_integer(cell) or (isinstance(cell, float) and cell.is_integer())

    # One empty cell turns a whole column of a data frame into floats, and is the one to name.
    for is_sound in (is_whole, is_integer):
        for row, cell in enumerate(cells):
            if not is_sound(cell):
                return Fault(row, f"{name} is {cell!r:.40}, not an integer")
    return None

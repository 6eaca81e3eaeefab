"""Checks of plain arguments, so that a wrong one raises an exception of ours that names it."""

from __future__ import annotations

import operator
import os
from pathlib import Path
from typing import SupportsIndex

from merels.errors import InvalidInputError


def whole(name: str, number: SupportsIndex, least: int, most: int = 2**63 - 1) -> int:
    """`number` as an int, if it is a whole one within the bounds."""
    try:
        checked = operator.index(number)
    except TypeError:
        raise InvalidInputError(f"{name} is a whole number, not {number!r}") from None
    if not least <= checked <= most:
        bound = f"at least {least}" if checked < least else f"at most {most}"
        raise InvalidInputError(f"{name} is {bound}, not {checked}")
    return checked


def optional(name: str, number: int | None, least: int, most: int = 2**63 - 1) -> int | None:
    """The same, or None."""
    return None if number is None else whole(name, number, least, most)


def absolute(folder: str | os.PathLike[str]) -> Path:
    """The same folder, whatever becomes of the working directory. `~` is the user's."""
    return Path(os.path.expanduser(folder)).absolute()

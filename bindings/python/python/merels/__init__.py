"""Exact values and perfect play for Nine Men's Morris and the other mill games.

>>> merels.solve("databases", "five")
>>> with merels.open_tablebase("databases", "five") as tables:
...     tables.probe("a5,c5,b2 e1,d4,a3 0 0 w")
Value('win', plies=1)
"""

import os

from merels import _native
from merels._native import Game, Position, Value
from merels._solving import Progress, solve
from merels._tablebase import (
    ACTIONS,
    ILLEGAL,
    ActionValues,
    Sample,
    Tablebase,
    open_tablebase,
)
from merels.errors import (
    DamagedTableError,
    FileError,
    IllegalTurnError,
    InvalidInputError,
    InvalidPositionError,
    MerelsError,
    MissingTableError,
    NotCoveredError,
    ResourceError,
)

__version__ = _native.VERSION
__all__ = [
    "ACTIONS",
    "ILLEGAL",
    "ActionValues",
    "DamagedTableError",
    "FileError",
    "Game",
    "IllegalTurnError",
    "InvalidInputError",
    "InvalidPositionError",
    "MerelsError",
    "MissingTableError",
    "NotCoveredError",
    "Position",
    "Progress",
    "ResourceError",
    "Sample",
    "Tablebase",
    "Value",
    "open_tablebase",
    "solve",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=lambda: _native.after_fork(is_child=False),
        after_in_child=lambda: _native.after_fork(is_child=True),
    )

"""The exceptions of merels. A table that is missing or damaged raises one, and is never a draw."""


class MerelsError(Exception):
    """The base of all the others."""


class InvalidInputError(MerelsError, ValueError):
    """A game, a record, an array or an option is not one that merels can take."""


class InvalidPositionError(InvalidInputError):
    """Some text, or a row of arrays, is not a position of the game."""


class IllegalTurnError(InvalidInputError):
    """A turn or an action cannot be read, or breaks a rule."""


class MissingTableError(MerelsError, LookupError):
    """The folder lacks a table. The message has the command that builds it."""


class NotCoveredError(MissingTableError):
    """A pocket file has no value for a position, as that cannot arise in play."""


class DamagedTableError(MerelsError):
    """A file fails its checks, or needs a newer merels."""


class FileError(MerelsError, OSError):
    """The system refused to read or write a file."""


class ResourceError(MerelsError):
    """There is too little memory or disk, or threads cannot be started."""

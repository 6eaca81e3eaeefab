"""The `merels` command."""

import os
import signal
import sys
from pathlib import Path

from merels import _native


def main() -> None:
    # Python's own handler would run only once the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # `merels site` looks beside the program, which here is the interpreter.
    os.environ.setdefault("MERELS_WASM", str(Path(__file__).with_name("merels.wasm")))
    sys.exit(0 if _native.run_command(["merels", *sys.argv[1:]]) else 1)


if __name__ == "__main__":
    main()

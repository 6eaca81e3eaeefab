#!/usr/bin/env python3
"""Check the direction of the imports in `src/`, as ARCHITECTURE.md gives it.

A folder may use only those that `MAY_USE` lists for it, and no files may import each other in a
circle. A name that a `mod.rs` passes on counts for the file that defines it. Tests are exempt.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

MAY_USE: dict[str, set[str]] = {
    "game": set(),
    "vector": set(),
    "text": {"game"},
    "table": {"game", "vector"},
    "probe": {"game", "text", "table"},
    "find": {"game", "table", "probe"},
    "play": {"game", "text", "table", "probe", "find"},
    "api": {"game", "text", "table", "probe", "find", "play"},
    "build": {"game", "vector", "table", "probe"},
    "check": {"game", "vector", "text", "table", "probe"},
    "app": {"game", "text", "table", "probe", "find", "play", "api", "build", "check"},
}

Name = tuple[str, ...]
"""A path from the root of the crate, such as `("game", "rules", "Rules")`."""

TOKEN = re.compile(r"\w+(?: as \w+)?|[{},*]")
USE = re.compile(r"^ *(pub(?:\([^)]*\))? )?use ([^;]*);", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")
NOT_CODE = re.compile(
    r"//[^\n]*|pub\(in [^)]*\)|^#\[cfg\([^\n]*\btest\b[^\n]*\nmod \w+ \{.*?^\}",
    re.MULTILINE | re.DOTALL,
)


def leaves(tree: str) -> Iterator[Name]:
    """The paths in a `use` such as `a::{b, c::{d, e}}`."""
    prefixes: list[Name] = [()]
    path: Name = ()
    for token in [*TOKEN.findall(tree), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token in ",}":
            if path:
                yield prefixes[-1] + path
            if token == "}":
                prefixes.pop()
        else:
            path += (token.split(" ")[0],)
            continue
        path = ()


class Crate:
    """The modules of a crate, and the names that each uses and passes on."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Name, Path] = {}
        for file in sorted(source.rglob("*.rs")):
            parts = file.relative_to(source).with_suffix("").parts
            if "tests" not in parts and parts != ("main",):
                self.files[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = file
        self.uses: dict[Name, set[Name]] = {module: set() for module in self.files}
        self.passed_on: dict[Name, Name] = {}
        for module, file in self.files.items():
            code = NOT_CODE.sub("", file.read_text(encoding="utf-8"))
            for public, tree in USE.findall(code):
                for name in filter(None, (self.absolute(module, leaf) for leaf in leaves(tree))):
                    if public:
                        self.passed_on[(*module, name[-1])] = name
                    if not public or name[: len(module)] != module:
                        self.uses[module].add(name)
            for path in INLINE_PATH.findall(USE.sub("", code)):
                self.uses[module].add(self.absolute(module, tuple(path.split("::"))))

    def absolute(self, module: Name, path: Name) -> Name:
        """`path` as written in `module`, or nothing if it is of another crate."""
        if path[0] == "crate":
            return path[1:]
        if path[0] not in ("self", "super") and (*module, path[0]) not in self.files:
            return ()
        while path[:1] == ("super",):
            module, path = module[:-1], path[1:]
        return module + tuple(part for part in path if part != "self")

    def home(self, name: Name) -> Name:
        """The module that defines `name`."""
        length = max(n for n in range(len(name) + 1) if name[:n] in self.files)
        origin = self.passed_on.get(name[: length + 1])
        return self.home(origin + name[length + 1 :]) if origin else name[:length]

    def faults(self) -> Iterator[str]:
        graph = {m: {self.home(name) for name in names} - {m} for m, names in self.uses.items()}
        for module in filter(None, graph):
            if module[0] not in MAY_USE:
                yield f"{self.files[module]} is in no layer"
                continue
            for used in sorted(graph[module]):
                if not used or used[0] not in MAY_USE[module[0]] | {module[0]}:
                    yield f"{self.files[module]} may not use {self.files[used]}"
        while True:
            try:
                graphlib.TopologicalSorter(graph).prepare()
                return
            except graphlib.CycleError as error:
                circle = error.args[1][::-1]
                yield "a circle: " + " uses ".join(str(self.files[module]) for module in circle)
                graph[circle[0]].remove(circle[1])


def main() -> None:
    crate = Crate(Path(sys.argv[1] if len(sys.argv) > 1 else "src"))
    if faults := list(crate.faults()):
        sys.exit("\n".join(faults))
    print(f"{len(crate.files)} files import in one direction.")


if __name__ == "__main__":
    main()

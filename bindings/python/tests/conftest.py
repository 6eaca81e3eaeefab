import json
import random
import subprocess
import sys

import pytest

import merels


@pytest.fixture(scope="session")
def db(tmp_path_factory):
    """Six with 4 men in both kinds of table, and the endgames of nine with 3 men a side."""
    folder = tmp_path_factory.mktemp("Mühle 磨")
    merels.solve(folder, "six --men 4", progress=False)
    merels.solve(folder, "six --men 4", quick=True, progress=False)
    merels.solve(folder, "nine", max_men=3, progress=False)
    return folder


@pytest.fixture
def tables(db):
    with merels.open_tablebase(db, "six --men 4") as opened:
        yield opened


@pytest.fixture(scope="session")
def command(db):
    """Runs the wheel's `merels` on `db`, and gives its output."""

    def run(*words, stdin=""):
        line = [sys.executable, "-m", "merels", *words, "--db", str(db)]
        done = subprocess.run(line, input=stdin, capture_output=True, encoding="utf-8", check=True)
        return done.stdout

    return run


@pytest.fixture(scope="session")
def query(command):
    return lambda position: json.loads(command("query", "six --men 4", str(position), "--json"))


@pytest.fixture(scope="session")
def positions():
    """Those of some random games, with pending removals and finished games among them."""
    choice, found = random.Random(1).choice, []
    for _ in range(20):
        found.append(merels.Position("six --men 4"))
        while not found[-1].ending():
            found.append(found[-1].play(choice(found[-1].legal_actions())))
    assert any(it.removals for it in found)
    assert any(it.outcome() for it in found)
    return found

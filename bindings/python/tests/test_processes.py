"""Threads, worker processes, signals, and programs that run by themselves."""

import multiprocessing
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import merels


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell's background job begins with that signal ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def labels(tables):
    return tables.sample("4-4-0-0", 2000, seed=1).plies.tolist(), tables.probe("- - 4 4 w")


def work(tables, answers):
    answers.put(labels(tables))


def test_threads_share_a_tablebase(tables):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(labels, [tables] * 8)) == [labels(tables)] * 8


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_worker_process_can_probe_while_its_parent_does(db, method):
    # Without a cache, every probe takes the locks of the files.
    tables = merels.open_tablebase(db, "six --men 4", cache=0)
    expected, is_done = labels(tables), threading.Event()

    def keep_busy():
        while not is_done.is_set():
            labels(tables)

    busy, context = threading.Thread(target=keep_busy), multiprocessing.get_context(method)
    busy.start()
    try:
        for _ in range(5 if method == "fork" else 1):
            answers = context.Queue()
            worker = context.Process(target=work, args=(tables, answers), daemon=True)
            worker.start()
            assert answers.get(timeout=120) == expected
            worker.join()
    finally:
        is_done.set()
        busy.join()


def test_ctrl_c_stops_a_solve_and_the_next_goes_on(db, tmp_path, capsys):
    seen = []

    def interrupt(progress):
        seen.append(progress)
        if progress.done == 1:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        merels.solve(tmp_path, "six --men 4", progress=interrupt)
    assert 0 < len(merels.open_tablebase(tmp_path, "six --men 4").tables()) < seen[0].total
    assert not list(tmp_path.rglob("*.partial"))
    merels.solve(tmp_path, "six --men 4")
    assert "Solving six --men 4: 100%" in capsys.readouterr().err
    for table in (db / "small").iterdir():
        assert table.read_bytes() == (tmp_path / "small" / table.name).read_bytes()


def test_ctrl_c_ends_the_wait_for_another_writer(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    with (tmp_path / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            merels.solve(tmp_path, "five")
    assert [path.name for path in tmp_path.iterdir()] == ["lock"]


def test_a_solve_that_cannot_work_says_why(tmp_path):
    with pytest.raises(merels.ResourceError, match="memory"):
        merels.solve(tmp_path, "nine", memory=10**6)
    with pytest.raises(merels.InvalidInputError, match="max_men is at least 3"):
        merels.solve(tmp_path, "nine", max_men=2)
    (tmp_path / "file").touch()
    with pytest.raises(merels.FileError, match="cannot create"):
        merels.solve(tmp_path / "file" / "db", "five")


def test_the_command_is_installed_and_fails_with_a_message(tmp_path):
    program = shutil.which("merels", path=sysconfig.get_path("scripts"))
    done = subprocess.run(
        [program, "query", "five"], cwd=tmp_path, capture_output=True, check=False
    )
    assert (done.returncode, b"merels solve five" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "output"),
    [("score_agent.py", "turns gave the result away"), ("export_dataset.py", "16000 positions")],
)
def test_the_examples_run_as_written(tmp_path, name, output):
    example = Path(__file__).parents[1] / "examples" / name
    assert output in subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)

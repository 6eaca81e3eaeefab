import numpy as np
import pytest

import merels


def columns(positions):
    return np.array([(*it.men, *it.hands) for it in positions]).T


@pytest.mark.parametrize("dtz", [False, True])
def test_rows_and_their_actions_have_the_values_of_single_probes(tables, positions, dtz):
    def label(value):
        plies = value.dtz if dtz else value.plies
        return value.wdl, -1 if plies is None else plies

    options = {"removals": [it.removals for it in positions], "dtz": dtz}
    results, plies = tables.probe_arrays(*columns(positions), **options)
    assert list(zip(results, plies)) == [label(tables.probe(it)) for it in positions]

    actions = tables.probe_actions(*columns(positions), **options)
    for row, position in enumerate(positions):
        assert np.flatnonzero(actions.legal[row]).tolist() == position.legal_actions()
        labels = {}
        for turn, value in tables.turns(position):
            labels.setdefault(position.action(turn), label(value))
        assert {it: (actions.results[row, it], actions.plies[row, it]) for it in labels} == labels
        keeping = sorted(action for action, (result, _) in labels.items() if result == results[row])
        assert np.flatnonzero(actions.best[row]).tolist() == keeping
        first = next(iter(labels.values()), None)
        quickest = sorted(action for action, it in labels.items() if it == first)
        assert np.flatnonzero(actions.optimal[row]).tolist() == quickest


def test_any_integers_will_do_in_any_layout(tables):
    sample = tables.sample((4, 4, 0, 0), 100, seed=1)
    for convert in [
        list,
        lambda it: it.astype(">u4"),
        lambda it: it.astype(object),
        lambda it: np.repeat(it, 2)[::2],
    ]:
        results, plies = tables.probe_arrays(convert(sample.mover), convert(sample.opponent), 0, 0)
        assert (results.tolist(), plies.tolist()) == (
            sample.results.tolist(),
            sample.plies.tolist(),
        )
    assert [len(it) for it in tables.probe_arrays([], [], [], [])] == [0, 0]
    assert tables.probe_actions([], [], 0, 0).best.shape == (0, merels.ACTIONS)


SOUND = [0b111, 0b111, 0b111]


@pytest.mark.parametrize(
    ("mover", "hand", "cause"),
    [
        ([0b111, 0b1110, 0b1110], 0, "row 1: two men share a point"),
        ([0b111, 0b111 | 1 << 24, -1], 0, "row 1: mover is not from 0 to"),
        ([0b111, 0b111, 2**70], 0, "row 2: mover is not from 0 to"),
        (np.array([7, 2**64 - 1, 7], np.uint64), 0, "row 1: mover is not from 0 to"),
        ([0b111, 0b11 | 1 << 9, 0b111], 0, "row 1: .* not on this board"),
        (SOUND, [0, 0, 256], "row 2: mover_hand is not from 0 to 12"),
        (SOUND, [0, 3, 0], "row 1: these counts cannot arise"),
        (SOUND, [0, 0], "row 2: mover_hand has ended"),
        ([SOUND] * 3, 0, r"row 0: mover has the shape \(3, 3\)"),
        ([7, [7, 7], 7], 0, r"row 1: mover is \[7, 7\], not an integer"),
        (np.array([7, 7, np.nan]), 0, "row 2: mover is nan"),
        (np.array([7.0, 7, 7]), 0, "row 0: mover is 7.0"),
        ([7, None, 7], 0, "row 1: mover is None"),
        ([7, 7, "7"], 0, "row 2: mover is '7'"),
        (np.ones(3, bool), 0, "row 0: mover is True"),
        (np.ma.array(SOUND, mask=[0, 1, 0]), 0, "row 1: mover is masked"),
        (np.array(SOUND, "datetime64[ns]"), 0, "row 0: mover is a datetime64"),
        ([7, 7, None], [0, None, 0], "row 1: mover_hand is None"),
        ([7, 0b1110, None], 0, "row 1: two men share a point"),
        ([7, 0b1110, 7], [0, 0], "row 1: two men share a point"),
        (SOUND, None, "row 0: mover_hand is None"),
    ],
)
def test_the_first_bad_row_is_named(tables, mover, hand, cause):
    for probe in (tables.probe_arrays, tables.probe_actions):
        with pytest.raises(merels.InvalidInputError, match=cause):
            probe(mover, np.full(3, 0b111000), hand, 0)


def test_the_first_row_without_a_table_is_named(db):
    movers = np.array([0b111] * 5000 + [0b1000111] * 5000)
    with pytest.raises(merels.MissingTableError, match="row 5000: table standard/4-3-0-0"):
        merels.open_tablebase(db, "nine").probe_arrays(movers, 0b111000, 0, 0)


def test_the_dtz_takes_quick_tables(db):
    tables = merels.open_tablebase(db, "nine")
    for probe in (tables.probe_arrays, tables.probe_actions):
        with pytest.raises(merels.MissingTableError, match="--quick"):
            probe(0b1011, 0b111000000, 0, 0, dtz=True)


def test_a_sample_follows_its_seed_and_its_images_share_a_value(tables):
    plain, images = (tables.sample("4-3-0-0", 300, seed=5, symmetries=it) for it in (False, True))
    assert (plain.mover == images.mover[::16]).all()
    assert (plain.mover != tables.sample("4-3-0-0", 300, seed=6).mover).any()
    assert (images.plies.reshape(-1, 16) == plain.plies[:, None]).all()
    assert max(len(set(row)) for row in images.mover.reshape(-1, 16)) == 16
    assert {bin(men).count("1") for men in images.mover} == {4}
    with pytest.raises(merels.InvalidInputError, match="no table 9-9-0-0"):
        tables.sample("9-9-0-0", 1, seed=1)

import json
import shutil

import pytest

import merels

WIN = "a5,c5,b2 e1,d4,a3 0 0 w"


def as_json(value):
    return {"result": value.result, "plies": value.plies, "dtz": value.dtz}


def test_values_are_those_of_the_command(tables, command, positions):
    lines = command("query", "six --men 4", "--batch", stdin="\n".join(map(str, positions)))
    expected = [json.loads(line) for line in lines.splitlines()]
    assert [as_json(tables.probe(it)) for it in positions] == expected
    assert [as_json(tables.probe(str(it))) for it in positions] == expected


def test_turns_are_ranked_and_a_line_ends_the_game(tables, query, positions):
    position = max(positions, key=lambda it: tables.probe(it).plies or 0)
    expected = {turn["move"]: (turn["result"], turn["plies"]) for turn in query(position)["moves"]}
    turns = tables.turns(position)
    assert {turn: (value.result, value.plies) for turn, value in turns} == expected
    assert turns[0] == tables.best_turn(position)
    assert turns[0][1].plies == tables.probe(position).plies
    line = [turn for turn, _ in tables.line(position)]
    end = position.play(*line)
    assert (len(line), end.outcome()) == (tables.probe(position).plies, merels.Value("loss", 0))
    assert (tables.best_turn(end), tables.choose(end)) == (None, None)


def test_each_level_plays_legally_and_perfect_keeps_the_result(tables, positions):
    for seed, position in enumerate(it for it in positions[::9] if not it.ending()):
        for level in ["random", "easy", "medium", "hard", "expert"]:
            turn = tables.choose(position, level, seed=seed)
            assert turn in position.legal_turns()
            assert turn == tables.choose(position, level, seed=seed)
        turn = tables.choose(position, seed=seed, traps=seed == 0)
        assert dict(tables.turns(position))[turn].result == tables.probe(position).result
    with pytest.raises(merels.InvalidInputError, match="the levels are"):
        tables.choose(WIN, "grandmaster")


def test_a_review_is_that_of_the_command(tables, command, tmp_path):
    record = '[White "Jürgen"]\n1. a5 a1 2. c5 c1 3. e5xa1 d2 *'
    expected = [json.loads(command("review", "six --men 4", "-", "--json", stdin=record))]
    (tmp_path / "game.pgn").write_text(record, encoding="utf-16")
    assert tables.review(record) == tables.review(tmp_path / "game.pgn") == expected
    assert "occupied" in tables.review("1. a5 a1 2. a1 c1")[0]["error"]
    with pytest.raises(merels.FileError, match=r"none\.pgn"):
        tables.review(tmp_path / "none.pgn")


def test_a_missing_or_damaged_table_is_never_a_draw(db, tmp_path):
    nine = merels.open_tablebase(db, "nine")
    with pytest.raises(merels.MissingTableError, match="merels solve nine --db"):
        nine.probe("- - 9 9 w")
    with pytest.raises(merels.MissingTableError):
        nine.review("1. d6 f4")
    assert (nine.get("- - 9 9 w"), nine.tables()) == (None, [(3, 3, 0, 0)])
    with pytest.raises(merels.MissingTableError, match="mistyped"):
        merels.open_tablebase(tmp_path / "mistyped", "five").get(WIN)

    shutil.copytree(db / "small", tmp_path / "small")
    table = tmp_path / "small/3-3-0-0.mrl"
    table.write_bytes(table.read_bytes()[:-1])
    with pytest.raises(merels.DamagedTableError, match="--repair"):
        merels.open_tablebase(tmp_path, "five").get(WIN)


def test_a_position_of_another_game_and_a_closed_tablebase_are_refused(tables):
    with pytest.raises(merels.InvalidPositionError, match="one of six"):
        tables.probe(merels.Position("six"))
    tables.close()
    with pytest.raises(merels.MerelsError, match="closed"):
        tables.probe(WIN)


def test_a_pocket_file_has_results_and_is_sampled_where_it_has_them(tables, command, tmp_path):
    command("pack", "six --men 4", "--pocket", "--out", str(tmp_path))
    pocket = merels.open_tablebase(tmp_path / "six-men-4.pocket", "six --men 4")
    sample = pocket.sample("3-3-1-1", 500, seed=1)
    assert (sample.results == tables.probe_arrays(*sample[:4])[0]).all()
    with pytest.raises(merels.NotCoveredError):
        pocket.probe("a5,c5,e5 a1,c1,d4 1 1 w")

import pickle
from xml.etree import ElementTree

import pytest

import merels
from merels import Game, Position, Value


def test_games_are_written_as_on_the_command_line():
    assert str(Game("Nine Men's Morris --no-flying")) == "nine --no-flying"
    assert Game("nine --men 9,8").men == (9, 8)
    assert {Game("9"): 1}[pickle.loads(pickle.dumps(Game("nine")))]
    assert (Game("nine").points[9], len(Game("six").points), 9 in Game("six").points) == (
        "d6",
        16,
        False,
    )
    with pytest.raises(merels.InvalidInputError, match='no rule "flyng"'):
        Game("nine --flyng")


def test_every_notation_gives_the_same_position():
    position = Position("nine", moves="1. d6 f4 2. d7 b4")
    others = ["d6,d7 b4,f4 7 7 w", position.fen(), ".W.......W.B...B........|W|2|2"]
    assert {Position("nine", text) for text in others} == {position}
    assert (position.men, position.hands, position.side) == (
        (2 | 1 << 9, 1 << 11 | 1 << 15),
        (7, 7),
        "white",
    )
    assert eval(repr(position)) == position


def test_a_mill_and_its_removal_are_one_turn_and_two_actions():
    before = Position("nine", "a7,d7 d6,f4 7 7 w")
    assert {"g7xd6", "g7xf4"} <= set(before.legal_turns())
    pending = before.play(before.action("g7xf4"))
    assert (str(pending), pending.removals, pending.legal_actions()) == (
        "a7,d7,g7 d6,f4 6 7 w x",
        1,
        [9, 11],
    )
    assert pending.play(11) == pending.play("xf4") == before.play("g7xf4")
    assert pending.play(11).history == ["g7xf4"]


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (
            lambda: Position("nine", "a7 a7 8 8 w"),
            merels.InvalidPositionError,
            "share the point a7",
        ),
        (lambda: Position("nine", "a7 - 2 9 b"), merels.InvalidPositionError, "cannot arise"),
        (lambda: Position("nine", moves="d6 d6"), merels.IllegalTurnError, "d6 is occupied"),
        (lambda: Position("nine").play("d6-d5"), merels.IllegalTurnError, "no man on d6"),
        (lambda: Position("nine").play(-1), merels.IllegalTurnError, "action -1 is illegal"),
    ],
)
def test_bad_input_names_its_cause(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


def test_a_pickle_keeps_what_the_rules_and_the_referee_go_by(positions):
    banned = Position("morabaraba", "a7,d7,g7,b6,f6 a1,d1,b2,e4 0 0 w").play("d7-d6xd1", "e4-f4")
    pending = Position("morabaraba", "a7,d7,g7,b6,f6 a1,d1,b2,e4 0 0 w").play("d7-d6")
    quiet = Position("nine", "a1,a4,b6,f2 c3,d3,g7 0 0 b quiet=99").play("g7-g4")
    assert quiet.ending()
    for position in [banned, pending, Position("morabaraba", str(pending)), quiet, *positions[::7]]:
        copy = pickle.loads(pickle.dumps(position))
        assert (copy, copy.history, copy.ending()) == (
            position,
            position.history,
            position.ending(),
        )
    assert "d6-d7xa1" not in pickle.loads(pickle.dumps(banned)).legal_turns()


def test_a_position_draws_itself(command):
    picture = Position("nine", moves="d6 f4")._repr_svg_()
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert picture == command("diagram", "nine", "--moves", "d6 f4")


def test_a_better_value_is_greater():
    values = [Value("loss", 2), Value("loss", 10), Value("draw"), Value("win", 9), Value("win", 1)]
    assert sorted(values[2:] + values[:2]) == values == pickle.loads(pickle.dumps(values))
    assert (str(values[3]), values[0].wdl) == ("win in 9", -1)

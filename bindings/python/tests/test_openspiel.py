"""With MERELS_NINE naming the whole of nine, the bot also plays 1,000 games."""

import os
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import merels

pyspiel = pytest.importorskip("pyspiel")
from merels import openspiel

GAME = pyspiel.load_game("nine_mens_morris")


def play(seed, choose):
    """The end of a game in which `choose` picks actions, or gives None for a random one."""
    state, choice = GAME.new_initial_state(), random.Random(seed).choice
    while not state.is_terminal():
        position = openspiel.position(state)
        ours = sorted(openspiel.FROM_MERELS[action] for action in position.legal_actions())
        assert (ours, position.side) == (
            state.legal_actions(),
            ["white", "black"][state.current_player()],
        )
        chosen = choose(state)
        state.apply_action(choice(ours) if chosen is None else chosen)
    return state


def test_in_the_endgame_values_foretell_the_result_of_the_bot(db):
    tables, decided = merels.open_tablebase(db, "nine"), 0
    bot = openspiel.Bot(tables, seed=1, traps=False)
    for seed in range(150):
        foretold = []

        def choose(state, foretold=foretold):
            try:
                value = openspiel.value(tables, state)
            except merels.MissingTableError:
                return None
            assert value == next(iter(openspiel.action_values(tables, state).values()))
            if len(state.history()) + (value.plies or 0) < 190:
                foretold.append((state.current_player(), value.wdl))
            return bot.step(state)

        returns = play(seed, choose).returns()
        assert all(returns[player] == result for player, result in foretold)
        decided += any(result for _, result in foretold)
    assert decided > 0


def test_a_pickled_bot_plays_on_like_its_original(db):
    bot = openspiel.Bot(merels.open_tablebase(db, "nine"), "random", seed=np.int64(1))
    twin, state = pickle.loads(pickle.dumps(bot)), GAME.new_initial_state()
    assert [twin.step(state) for _ in range(9)] == [bot.step(state) for _ in range(9)]


def test_another_game_is_refused():
    with pytest.raises(merels.InvalidInputError, match="tic_tac_toe"):
        openspiel.position(pyspiel.load_game("tic_tac_toe").new_initial_state())


@pytest.mark.skipif("MERELS_NINE" not in os.environ, reason="it needs all tables of nine")
def test_the_bot_never_loses():
    tables, returns = merels.open_tablebase(os.environ["MERELS_NINE"], "nine"), Counter()
    for seed in range(1000):
        level = ["", "easy", "medium", "hard", "expert"][seed % 5]
        bots = [
            openspiel.Bot(tables, seed=seed, traps=seed < 100),
            level and openspiel.Bot(tables, level, seed=seed),
        ]
        bots = bots[:: -1 if seed % 2 else 1]

        def choose(state, bots=bots):
            bot = bots[state.current_player()]
            return bot.step(state) if bot else None

        returns[play(seed, choose).returns()[seed % 2]] += 1
    print(f"won {returns[1]}, drew {returns[0]}, lost {returns[-1]}")
    assert returns[-1] == 0
    players = [openspiel.Bot(tables, traps=False), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(GAME.new_initial_state(), players, 1)[0] >= 0

"""Scores an agent's turns against perfect play, in Five Men's Morris."""

import random

import merels


def agent(position: merels.Position) -> str:
    """Put your own here. This one removes a man when it can."""
    turns = position.legal_turns()
    return random.choice([turn for turn in turns if "x" in turn] or turns)


random.seed(1)
merels.solve("databases", "five")
with merels.open_tablebase("databases", "five") as tables:
    choices = slips = 0
    for _ in range(100):
        position = merels.Position("five")
        while not position.ending():
            values, turn = dict(tables.turns(position)), agent(position)
            # Only a position in which some turn gives the result away is a test.
            if min(values.values()).result != max(values.values()).result:
                choices += 1
                slips += values[turn].result != max(values.values()).result
            position = position.play(turn)
print(f"{slips} of {choices} turns gave the result away ({slips / choices:.0%})")

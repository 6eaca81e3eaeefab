"""Writes labelled endgames of Nine Men's Morris to endgames.npz, with value and policy targets."""

import numpy as np

import merels

merels.solve("databases", "nine", max_men=4)
with merels.open_tablebase("databases", "nine") as tables:
    sample = tables.sample("4-4-0-0", 1000, seed=1, symmetries=True)
    actions = tables.probe_actions(*sample[:4])

# A plane of 24 points for each player, the mover's first.
planes = np.stack([sample.mover, sample.opponent], axis=1)[..., None] >> np.arange(24) & 1
np.savez_compressed(
    "endgames.npz",
    planes=planes.astype(np.uint8),
    value=sample.results,
    legal=actions.legal,
    policy=actions.best,
)
print(f"endgames.npz has {len(planes)} positions")

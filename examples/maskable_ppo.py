"""Trains Stable-Baselines3's maskable PPO against `corners`, and then audits it.

It needs `pip install sb3-contrib`.
"""

import gymnasium
import torch
from sb3_contrib import MaskablePPO

import noughts

env = gymnasium.make("noughts/TicTacToe-v0", opponent="corners")
model = MaskablePPO("MlpPolicy", env, seed=1, device="cpu").learn(100_000)

with torch.no_grad():
    seen = torch.as_tensor(noughts.observations())
    scores = model.policy.get_distribution(seen).distribution.logits
ppo = noughts.player(scores, name="ppo")

print(noughts.matchup(ppo, "corners"))
print(noughts.matchup("corners", ppo))
print(noughts.audit(ppo).report)

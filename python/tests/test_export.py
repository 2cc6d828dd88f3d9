"""The files of `noughts export`, run by onnxruntime beside the models that they come from."""

import csv
import io
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

import noughts

NIM = f"python:{Path(__file__).parents[2] / 'examples' / 'nim.py'}"


def command(*words):
    return subprocess.check_output([sys.executable, "-m", "noughts", *map(str, words)], text=True)


def exported(player, board, folder):
    path = folder / "model.onnx"
    command("export", player, "--board", board, "--out", path)
    onnx.checker.check_model(path, full_check=True)
    return onnxruntime.InferenceSession(path)


def trained(folder, **settings):
    path = folder / "model.safetensors"
    noughts.train(games=20, judging="quick", hidden=[16], **settings).save(path)
    return path


def run(session, positions):
    inputs = {
        "observation": np.stack([position.observation() for position in positions]),
        "action_mask": np.stack([position.action_mask() for position in positions]),
    }
    return session.run(
        ["policy", "value"], {own.name: inputs[own.name] for own in session.get_inputs()}
    )


def from_random_games(board, count):
    """Many are from the first moves, where positions are often their own mirror images."""
    dice = random.Random(1)
    positions = []
    while len(positions) < count:
        position = noughts.Position(board=board)
        for _ in range(dice.choice([3, 3, 3, 400])):
            if not position.is_over:
                positions.append(position)
                position = position.play(dice.choice(np.flatnonzero(position.action_mask())))
    return positions


def assert_plays_alike(player, board, folder, positions=None):
    positions = positions or from_random_games(board, 1000)
    policy, _ = run(exported(player, board, folder), positions)
    own = noughts.player(player, board)
    # Under gravity an action is a column, and so is whatever has the same remainder.
    chances = [own.chances(one).reshape(-1, policy.shape[1]).sum(axis=0) for one in positions]
    np.testing.assert_allclose(policy, chances, atol=1e-6)


@pytest.mark.parametrize("player", ["mlp", "zero"])
def test_it_gives_the_policy_of_the_command_in_every_position(player, tmp_path):
    _, *rows = csv.reader(io.StringIO(command("policy", player)))
    assert len(rows) == 4520
    positions = [noughts.Position(row[0]) for row in rows]
    policy, value = run(exported(player, "3x3", tmp_path), positions)
    np.testing.assert_allclose(policy, np.array([row[1:] for row in rows], float), atol=1e-6)

    won, drawn = (positions.index(noughts.Position(text)) for text in ["x../xo./..o", "..." * 3])
    assert value[won] > 0.7 and abs(value[drawn]) < 0.3


@pytest.mark.parametrize("board", ["connect-four", "ultimate", "4x4x4"])
def test_the_built_in_models_of_larger_games(board, tmp_path):
    assert_plays_alike("zero", board, tmp_path)


@pytest.mark.parametrize(
    "settings",
    [
        {"learner": "dqn"},
        {"learner": "reinforce", "symmetry": True, "inputs": "lines"},
        {"learner": "mlp", "values": "average"},
        {"learner": "mlp", "values": "worst-case", "symmetry": False},
        {"learner": "mlp", "board": "4x3-misere"},
        {"learner": "mlp", "board": "5x1k1"},
        {"learner": "mlp", "board": "5x4k3-gravity", "inputs": "threats"},
        {"learner": "mlp", "board": "7x7k4-exact", "inputs": "threats"},
        {"learner": "mlp", "board": "9x9k4-renju", "inputs": "threats"},
        {"learner": "mlp", "board": "20x20"},
        {"learner": "mlp", "board": "3x3x3"},
        {"learner": "mlp", "board": "3x3x3", "inputs": "cells"},
        {"learner": "dqn", "board": "ultimate"},
        {"learner": "mlp", "board": NIM},
    ],
    ids=lambda settings: "-".join(Path(str(value)).name for value in settings.values()),
)
def test_every_kind_of_dense_network(settings, tmp_path):
    assert_plays_alike(trained(tmp_path, **settings), settings.get("board", "3x3"), tmp_path)


def test_the_cells_of_ultimate_while_two_small_boards_are_left(tmp_path):
    model = trained(tmp_path, learner="mlp", board="ultimate", inputs="cells")
    early = [
        one for one in from_random_games("ultimate", 1000) if one.observation()[..., :2].sum() < 45
    ]
    assert_plays_alike(model, "ultimate", tmp_path, early)

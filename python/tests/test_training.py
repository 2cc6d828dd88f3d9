import csv
import math
import pathlib
import subprocess
import sys

import numpy as np
import pytest

import noughts

ROOT = pathlib.Path(__file__).parents[2]


def test_the_command_and_the_module_train_the_same_model(tmp_path):
    command = pathlib.Path(sys.executable).with_name("noughts")
    flags = ["--learner", "sarsa", "--games", "500", "--out", tmp_path / "theirs"]
    subprocess.run([command, "train", *flags], check=True)
    noughts.train(learner="sarsa", games=np.int64(500), out=tmp_path / "ours")
    noughts.train(learner="sarsa", games=500).save(tmp_path / "model")
    files = ["theirs/model.safetensors", "ours/model.safetensors", "model"]
    assert len({(tmp_path / name).read_bytes() for name in files}) == 1
    assert subprocess.run([command, "audit", "nobody"]).returncode == 2


def test_metrics_are_the_rows_of_the_file(tmp_path):
    trained = noughts.train(
        learner="qtable", games=400, opponents="self", out=tmp_path, plots=False
    )
    with open(tmp_path / "metrics.csv") as file:
        rows = list(csv.DictReader(file))
    for ours, row in zip(trained.metrics, rows, strict=True):
        saved = {column: float(text or math.nan) for column, text in row.items()}
        assert ours == pytest.approx(saved, nan_ok=True, abs=1e-6)
    assert trained.metrics[-1]["optimal_share"] == noughts.audit(trained).optimal_share == 1
    with pytest.raises(ValueError, match="choose a new one"):
        noughts.train(out=tmp_path)


def test_a_function_teaches_as_the_same_built_in_player_does():
    def anywhere(position):
        return position.free

    ours, theirs = (noughts.train(games=200, opponents=[one]) for one in [anywhere, "random"])
    assert noughts.diff(ours, theirs).different == 0
    assert ours.metrics[-1]["score_anywhere_o"] == theirs.metrics[-1]["score_random_o"]


def test_functions_never_take_another_players_name():
    def forks(position):
        return position.free[0]

    opponents = [forks, forks, lambda at: at.free, lambda at: at.free[-1], "self"]
    columns = noughts.train(games=10, opponents=opponents, rivals="forks").metrics[-1]
    assert [name for name in columns if name.startswith("score_") and name.endswith("_x")] == [
        "score_forks_2_x",
        "score_lambda_x",
        "score_lambda_2_x",
        "score_forks_x",
    ]


def test_training_can_go_on_from_a_run_and_its_log(tmp_path):
    noughts.train(learner="qtable", games=50, out=tmp_path, plots=False)
    assert noughts.train(init=tmp_path, from_=tmp_path / "games.csv").games == 50


def test_the_q_learner_of_the_examples_draws_the_curve_in_the_docs():
    printed = subprocess.check_output([sys.executable, ROOT / "examples/q_learning.py"], text=True)
    assert printed in (ROOT / "docs/python.md").read_text()
    assert "100.00% optimal" in printed.splitlines()[-1]


def test_a_callback_sees_each_evaluation_and_can_end_the_run():
    seen = []
    trained = noughts.train(learner="qtable", games=100, eval_every=20, callback=seen.append)
    assert [row["games"] for row in seen] == [row["games"] for row in trained.metrics]
    early = noughts.train(games=100, eval_every=20, callback=lambda row: row["games"] >= 40)
    assert early.games == 40
    with pytest.raises(ZeroDivisionError):
        noughts.train(games=100, callback=lambda row: 1 / 0)


def test_a_run_in_a_folder_that_a_callback_ends_is_a_shorter_run(tmp_path):
    settings = {"learner": "zero", "simulations": 5, "eval_every": 20, "plots": False}
    stopped, short = tmp_path / "stopped", tmp_path / "short"
    noughts.train(games=100, out=stopped, callback=lambda row: row["games"] >= 40, **settings)
    noughts.train(games=40, out=short, **settings)
    for name in ["config.toml", "games.csv", "metrics.csv", "model.safetensors"]:
        assert (stopped / name).read_bytes() == (short / name).read_bytes()

"""Games other than k in a row: one in a file of Python, and the built-in ones."""

import functools
import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import noughts

EXAMPLES = Path(__file__).parents[2] / "examples"
NIM = f"python:{EXAMPLES / 'nim.py'}"
DOTS = f"python:{EXAMPLES / 'dots_and_boxes.py'}"
BOARDS = [NIM, DOTS, "ultimate", "4x4x4"]


def test_a_function_of_the_games_own_state_is_judged_exactly():
    nim = runpy.run_path(str(EXAMPLES / "nim.py"))

    def bouton(position):
        state = functools.reduce(nim["play"], position.moves, nim["start"]())
        piles_after = {move: nim["play"](state, move)[0] for move in position.free}
        balanced = [move for move, (a, b, c, d) in piles_after.items() if a ^ b ^ c ^ d == 0]
        return balanced or position.free

    found = noughts.audit(bouton, NIM)
    assert (found.optimal, found.positions, found.flawless) == (750, 750, True)
    assert noughts.matchup(bouton, bouton, NIM).o_wins == 1


def test_an_array_is_judged_and_its_mistakes_are_positions():
    seen = noughts.observations(DOTS)
    positions = noughts.positions(DOTS)
    assert seen.dtype == np.float32 and len(seen) == len(positions) == 5_531
    assert len(np.unique(seen, axis=0)) == len(seen)
    assert np.array_equal(seen[77], positions[77].observation())

    lowest = np.tile(-np.arange(12), (len(seen), 1))
    found = noughts.audit(lowest, DOTS)
    assert found.optimal == noughts.audit(lambda position: position.free[0], DOTS).optimal
    example = found.mistakes[-1].examples[0]
    assert example.played == example.position.free[0]
    values = noughts.explain(example.position).true_values
    assert values[example.played] < values[example.right[0]]


def test_a_model_brings_its_game(tmp_path):
    trained = noughts.train(board=NIM)
    assert trained.board == NIM
    trained.save(tmp_path / "nim.safetensors")
    assert noughts.audit(tmp_path / "nim.safetensors").flawless
    assert noughts.diff(trained, "random").different > 0


def test_changed_rules_are_listed_again(tmp_path):
    path = tmp_path / "nim.py"
    for piles, count in [("(1, 3, 5, 7)", 750), ("(1, 1)", 3)]:
        path.write_text((EXAMPLES / "nim.py").read_text().replace("(1, 3, 5, 7)", piles))
        assert len(noughts.positions(f"python:{path}")) == count


@pytest.mark.parametrize("board", BOARDS)
def test_a_position_is_pickled_whole(board):
    position = noughts.Position(board=board)
    for _ in range(3):
        position = position.play(position.free[-1])
    assert pickle.loads(pickle.dumps(position)) == position
    assert noughts.explain(position, "random", budget=0).position == position
    with pytest.raises(ValueError, match="not among the legal moves"):
        position.play(int(position.action_mask().argmin()))


def test_an_observation_of_ultimate_shows_where_the_mover_must_play():
    seen = noughts.Position(board="ultimate").play(40).observation()
    assert seen.shape == (9, 9, 3)
    assert seen.sum(axis=(0, 1)).tolist() == [0, 1, 8] and seen[3:6, 3:6, 2].sum() == 8


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("board", BOARDS)
def test_gymnasium_accepts_the_environment(board):
    env = gymnasium.make("noughts/TicTacToe-v0", board=board, render_mode="ansi").unwrapped
    check_env(env, skip_render_check=True)
    assert env.render()


@pytest.mark.parametrize("board", BOARDS)
def test_pettingzoo_accepts_the_environment(board):
    api_test(noughts.aec_env(board), num_cycles=200)


def test_whoever_completes_a_box_moves_again():
    env = noughts.aec_env(DOTS)
    movers = []
    for edge in [0, 2, 3, 5, 1]:
        movers.append(env.agent_selection)
        env.step(edge)
    assert movers == ["player_1", "player_2", "player_1", "player_2", "player_2"]

    env = gymnasium.make("noughts/TicTacToe-v0", board=DOTS, seat="x", opponent="perfect")
    _, info = env.reset(seed=1)
    is_over = False
    while not is_over:
        assert env.unwrapped.position.turn == "x"
        _, _, is_over, _, info = env.step(info["action_mask"].argmax())

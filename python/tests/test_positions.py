import pickle

import numpy as np
import pytest

import noughts
from noughts import Position


def test_cells_count_from_zero_row_by_row():
    position = Position(board="4x3").play(0, 5, 1)
    assert str(position) == "xx../.o../...."
    assert (position.turn, position.marks("x"), position.winning_cells("X")) == ("o", [0, 1], [2])
    assert position.free == position.action_mask().nonzero()[0].tolist()
    assert position.free == [2, 3, 4, 6, 7, 8, 9, 10, 11]


def test_an_observation_has_the_movers_marks_first():
    position = Position("xx../.o../....", "4x3")
    seen = position.observation()
    assert (seen.shape, seen.dtype) == ((3, 4, 2), np.int8)
    assert np.argwhere(seen).tolist() == [[0, 0, 1], [0, 1, 1], [1, 1, 0]]
    assert np.array_equal(position.observation("x"), seen[:, :, ::-1])


def test_a_finished_game_has_a_winner_and_no_move():
    won = Position().play(0, 3, 1, 4, 2)
    assert (won.is_over, won.winner, won.free, won.action_mask().sum()) == (True, "x", [], 0)
    drawn = Position("xox/xoo/oxx")
    assert (drawn.is_over, drawn.winner) == (True, None)


def test_observations_follow_the_positions():
    positions = noughts.positions()
    assert len(set(positions)) == 4520
    assert np.array_equal(noughts.observations(), [at.observation() for at in positions])


def test_a_position_survives_pickling_and_its_repr():
    for position in [Position(), Position(board="15x15").play(112, 0), Position("xxx/oo./...")]:
        assert pickle.loads(pickle.dumps(position)) == position == eval(repr(position))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Position().play(4, 4), "cell 4 is taken"),
        (lambda: Position().play(9), "from 0 to 8"),
        (lambda: Position().play(-1), "no cell -1"),
        (lambda: Position("xxx/oo./...").play(5), "game is over"),
        (lambda: Position("1 5"), "no picture"),
        (lambda: Position("xxx/.../..."), "no position"),
        (lambda: Position(board="99x99"), "20"),
        (lambda: Position().marks("z"), "'x' or 'o'"),
        (lambda: noughts.observations("5x5"), "too large"),
    ],
)
def test_what_cannot_be_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()

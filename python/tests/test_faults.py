import _thread
import multiprocessing
import signal
import threading
import traceback

import numpy as np
import pytest

import noughts
from noughts import Position

ZEROS = np.zeros((4520, 9))


def with_nan():
    scores = ZEROS.copy()
    scores[7, 2] = np.nan
    return scores


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (4, "cell 4 is taken"),
        (9, "no cell 9"),
        (-1, "no cell -1"),
        (10**30, "no cell 1000"),
        (None, "None is no cell"),
        (True, "True is no cell"),
        (4.0, "4.0 is no cell"),
        ("4", "'4' is no cell"),
        ([], "names no cell"),
        ({0: -1}, "cell 0 has chance -1"),
        ({0: "a"}, "cell 0 has chance 'a'"),
        ([0.5, 0.5], "0.5 is no cell"),
        ([np.nan] * 9, "cell 0 has chance nan"),
        ([2.0] * 9, "add up to 18"),
        ([1 / 9] * 9, "is taken"),
        ([0, 3, 0, 0, 0, 0, 0, 0, 1], "may be cells or chances"),
        (np.zeros((2, 5)), "is no cell"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_position(answer, words):
    with pytest.raises(ValueError, match=words) as caught:
        noughts.audit(lambda position: answer)
    assert "Position('" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: noughts.audit(ZEROS[:100]), r"shape \(4520, 9\).*not \(100, 9\)"),
        (lambda: noughts.audit(ZEROS.T), r"not \(9, 4520\)"),
        (lambda: noughts.audit(ZEROS[:, 0]), r"not shape \(4520,\)"),
        (lambda: noughts.audit(with_nan()), "row 7, .*cell 2 is NaN"),
        (lambda: noughts.audit(ZEROS, chances=True), "add up to 0"),
        (lambda: noughts.audit(ZEROS - 1, chances=True), "has chance -1"),
        (lambda: noughts.audit(ZEROS + 1 / 9, chances=True), "is illegal"),
        (lambda: noughts.audit("froks"), "did you mean `forks`"),
        (lambda: noughts.audit("mlp", "4x3"), "not 4x3"),
        (lambda: noughts.audit("forks", budget=float("nan")), "`budget`"),
        (lambda: noughts.audit("forks", seed=-1), "`seed`"),
        (lambda: noughts.matchup("forks", "random", games=0), "at least one game"),
        (lambda: noughts.player("mlp").move(Position(board="4x4")), "not 4x4"),
        (lambda: noughts.player("forks").move(Position("xxx/oo./...")), "game is over"),
        (lambda: noughts.train(gmaes=1), "did you mean `games`"),
        (lambda: noughts.train(games={}), "`games` cannot be {}"),
        (lambda: noughts.train(learning_rate=float("nan")), "`learning_rate`"),
        (lambda: noughts.train(games=0).searching(5), "only zero models"),
    ],
)
def test_a_wrong_request_is_a_value_error(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_missing_file_is_reported_as_one(tmp_path):
    with pytest.raises(FileNotFoundError, match="gone.csv"):
        noughts.audit(tmp_path / "gone.csv")


CALLS = [
    noughts.audit,
    lambda function: noughts.audit(function, "6x6k4"),
    lambda function: noughts.diff("forks", function),
    lambda function: noughts.matchup(function, "random", "9x9"),
    lambda function: noughts.train(opponents=function),
]


@pytest.mark.parametrize("call", CALLS)
def test_an_exception_comes_back_with_its_traceback_and_position(call):
    asked = []

    def faulty(position):
        asked.append((position, threading.current_thread()))
        return {}["oops"] if len(asked) >= 3 else position.free

    with pytest.raises(KeyError, match="oops") as caught:
        call(faulty)
    assert traceback.extract_tb(caught.tb)[-1].name == "faulty"
    assert repr(asked[2][0]) in caught.value.__notes__[0]
    assert [thread for _, thread in asked] == [threading.current_thread()] * 3


@pytest.fixture
def ctrl_c_heard():
    # A shell starts its background jobs with Ctrl-C ignored, and Python leaves it so.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c_heard")
@pytest.mark.parametrize(
    "endless",
    [
        lambda: noughts.train(games=10**11),
        lambda: noughts.matchup("random", "random", "15x15", games=10**8),
        lambda: noughts.player("mcts:10000000").move(Position(board="15x15")),
    ],
)
def test_a_long_call_lets_another_thread_run_and_interrupt_it(endless):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        endless()


def optimal_positions(name):
    return noughts.audit(name).optimal


def test_a_forked_process_can_judge_too():
    assert optimal_positions("forks") == 4414
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(optimal_positions, [noughts.player("forks")]).get(120) == 4414


def test_too_many_games_and_a_name_of_another_format_are_refused(tmp_path):
    with pytest.raises(ValueError, match="at most 100,000,000"):
        noughts.matchup("random", "random", games=10**9)
    with pytest.raises(ValueError, match="safetensors"):
        noughts.train(learner="qtable", games=1).save(tmp_path / "m.onnx")
    assert not list(tmp_path.iterdir())

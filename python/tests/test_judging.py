import json
import random
import subprocess
import sys

import numpy as np
import pytest

import noughts
from noughts import Position

FREE = noughts.observations().sum(axis=3).reshape(-1, 9) == 0


def first(position):
    return position.free[0]


def unnamed(record):
    """Also without `variation`, since only a function can hide dice."""
    return record.to_dict() | {"player": None, "variation": None}


def command(*words):
    done = subprocess.run([sys.executable, "-m", "noughts", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_known_figures():
    assert [noughts.audit(name).optimal for name in ["corners", "forks"]] == [4138, 4414]
    assert noughts.audit("mlp").flawless
    found = noughts.matchup("random", lambda position: position.free)
    assert (found.exact, found.x_wins) == (True, pytest.approx(737 / 1260))
    assert repr(found) == (
        "Match(x='random', o='lambda', x_wins=0.5849, draws=0.127, o_wins=0.2881, exact=True)"
    )


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (lambda: noughts.audit("forks"), ["audit", "forks"]),
        (lambda: noughts.audit("mcts:1", seed=3), ["audit", "mcts:1", "--seed", "3"]),
        (lambda: noughts.diff("mlp", "forks"), ["diff", "mlp", "forks"]),
        (
            lambda: noughts.diff("mcts:20", "random", "3x3"),
            ["diff", "mcts:20", "random"],
        ),
    ],
)
def test_results_have_the_commands_keys_and_text(found, words):
    record = found()
    assert (
        json.loads(json.dumps(record.to_dict())).keys()
        == json.loads(command(*words, "--json")).keys()
    )
    assert record.report + "\n" == command(*words)


@pytest.mark.parametrize("board", ["3x3", "6x6k4"])
def test_a_losing_line_replays(board):
    position = Position(board=board)
    for cell in noughts.audit(first, board, budget=60).as_o.losing_line:
        assert position.turn == "x" or cell == first(position)
        position = position.play(cell)
    assert position.winner == "x"


def test_the_cells_of_mistakes_and_differences_count_from_zero():
    for kind in noughts.audit(first).mistakes:
        for example in kind.examples:
            assert example.played == first(example.position)
            assert set(example.right) < set(example.position.free)
    for shape in noughts.diff(first, "perfect").shapes:
        assert shape.a.moves == {first(shape.position): 1}
    disputes = noughts.diff(first, "mcts:20").disputes
    assert disputes
    for dispute in disputes:
        assert dispute.a.move == first(dispute.position) != dispute.b.move


@pytest.mark.parametrize(
    "answer",
    [
        lambda at: at.free,
        lambda at: set(at.free),
        lambda at: iter(at.free),
        lambda at: np.array(at.free),
        lambda at: dict.fromkeys(at.free, 3),
        lambda at: at.action_mask().astype(bool),
        lambda at: at.action_mask() / len(at.free),
        lambda at: (at.action_mask() / len(at.free)).astype(np.float16)[None],
    ],
)
def test_every_form_of_answer_means_the_same(answer):
    assert unnamed(noughts.audit(answer)) == unnamed(noughts.audit("random"))


def test_an_array_plays_its_best_free_cells():
    scores = np.random.default_rng(1).integers(3, size=FREE.shape)
    rows = dict(zip(noughts.positions(), scores, strict=True))

    def best(at):
        return [cell for cell in at.free if rows[at][cell] == rows[at][at.free].max()]

    expected = unnamed(noughts.audit(best))
    for array in [
        scores,
        scores.reshape(-1, 3, 3),
        scores.tolist(),
        np.asfortranarray(scores - 9.5),
    ]:
        assert unnamed(noughts.audit(array)) == expected
    assert unnamed(noughts.audit(np.where(FREE, scores, -np.inf))) == expected


def test_an_array_of_chances_is_played_by_them():
    weights = FREE * np.arange(1, 10)
    chances = weights / weights.sum(axis=1, keepdims=True)
    found = noughts.matchup(chances, "forks", chances=True)
    expected = noughts.matchup(lambda at: {cell: cell + 1 for cell in at.free}, "forks")
    assert found.x_wins == pytest.approx(expected.x_wins)
    assert found.x_wins != pytest.approx(noughts.matchup(chances, "forks").x_wins)


def test_a_function_that_rolls_dice_is_never_called_exact():
    dice = random.Random(1)
    found = noughts.matchup(lambda position: dice.choice(position.free), "forks")
    assert (found.exact, found.games) == (False, 100)


def test_a_player_brings_its_board():
    assert noughts.audit(noughts.player("perfect", "4x3")).board == "4x3"


def test_a_sample_repeats_with_its_seed():
    one, same, other = (noughts.matchup("random", "random", "9x9", seed=n) for n in [1, 1, 2])
    assert one == same != other
    assert one.x_wins_interval[0] < one.x_wins < one.x_wins_interval[1]


def test_a_player_gives_its_chances_and_its_move():
    corners, start = noughts.player("corners"), Position()
    cells = corners.chances(start).nonzero()[0].tolist()
    assert sorted({corners.move(start, seed=seed) for seed in range(50)}) == cells
    for name in ["mlp", "mcts:200", "zero@20"]:
        assert noughts.player(name).move(Position("xx./oo./..."), seed=1) == 2


def test_explain_sets_learned_values_beside_the_true_ones():
    explanation = noughts.explain("x../.o./..x", "qtable", "corners")
    assert explanation.true_values == {1: 0, 2: -1, 3: 0, 5: 0, 6: -1, 7: 0}
    table, corners = explanation.players
    assert table.optimal and table.values[2] < table.values[1]
    assert (corners.optimal, corners.moves) == (False, {2: 0.5, 6: 0.5})


def test_distil_finds_the_rules_of_a_function():
    distilled = noughts.distil(lambda position: position.free[0])
    assert (distilled.rules, distilled.exceptions, distilled.agreement) == (["first"], [], 1)


def test_review_counts_a_log_and_replays_a_game(tmp_path):
    log = tmp_path / "games.csv"
    log.write_text("game,x,o,moves,result\n1,ann,bob,1 4 2 5 3,x\n2,ann,bob,5 1,\n")
    review = noughts.review(log)
    assert (review.games, review.x_wins, review.unfinished) == (2, 1, 1)
    game = noughts.review(log, game=1)
    assert game.moves == [0, 3, 1, 4, 2]
    assert [(mistake.move, mistake.played) for mistake in game.mistakes] == [(2, 3)]
    with pytest.raises(OSError, match="lost.csv"):
        noughts.review(tmp_path / "lost.csv")


def test_a_python_file_is_called_by_its_line(tmp_path):
    (tmp_path / "bot.py").write_text("def move(cells, depth):\n    return cells.index(' ')\n")
    name = f"python:{tmp_path / 'bot.py'}"
    found = noughts.audit(noughts.player(name, call="move(board, 3)"))
    assert (found.optimal, found.variation) == (noughts.audit("rules:first").optimal, "none")

//! The bugs that students' rules have. Each error names the cause, the moves that lead there, and the picture.

use crate::lab::Lab;

/// Take one or two from five. Later lines replace its functions.
const SOUND: &str = "
ACTIONS = 2
def start(): return (5, 0)
def mover(state): return state[1]
def legal(state): return [0, 1][: state[0]]
def play(state, action): return (state[0] - action - 1, 1 - state[1])
def result(state): return None if state[0] else 2 * state[1] - 1
def show(state): return f'{state[0]} left'
sound_legal, sound_play = legal, play
";

const AT_TWO: &str = "after the actions [0, 1], which a player types as 1 2:\n\n  2 left";

#[track_caller]
fn refuses(bug: &str, words: &[&str]) {
    let lab = Lab::new();
    lab.write("game.py", format!("{SOUND}{bug}\n"));
    lab.ends("train --board python:game.py", 2, words);
    assert!(!lab.path("runs").exists());
}

#[test]
fn the_sound_game_is_taken_whatever_it_prints() {
    let lab = Lab::new();
    lab.write(
        "game.py",
        format!("{SOUND}def legal(state): print(state); return sound_legal(state)"),
    );
    assert_eq!(lab.json("audit random --board python:game.py")["positions"], 8);
}

#[test]
fn a_wrong_answer_in_one_state_is_shown_there() {
    for (at_two, words) in [
        ("1 / 0", "legal(state) raised ZeroDivisionError at line 10"),
        ("exit(3)", "raised SystemExit"),
        ("[]", "gives no move"),
        ("[0, 2]", "gives 2, but the actions are 0 to 1"),
        ("[-1]", "gives -1"),
        ("[0, 0]", "gives 0 twice"),
        ("[0.5]", "no whole number"),
        ("None", "must return a list"),
    ] {
        let bug =
            format!("def legal(state): return {at_two} if state == (2, 0) else sound_legal(state)");
        refuses(&bug, &[words, AT_TWO]);
    }
    for (function, at_two, usually, words) in [
        ("mover", "2", "state[1]", "the players are 0 and 1"),
        ("result", "False", "None if state[0] else 0", "gives False"),
        ("result", "5", "None if state[0] else 0", "1, 0 or -1"),
        ("features", "[1, 2]", "[state[0]]", "gives 2 numbers, and at the start 1"),
        ("features", "[float('nan')]", "[state[0]]", "no finite number"),
    ] {
        let bug =
            format!("def {function}(state): return {at_two} if state == (2, 0) else ({usually})");
        refuses(&bug, &[words, AT_TWO]);
    }
}

#[test]
fn a_state_must_be_a_value_that_never_changes() {
    refuses(
        "def start(): return [5, 0]",
        &["cannot be hashed", "tuples", "at the start", "5 left"],
    );
    refuses("def play(state, action): pass", &["play() gives None"]);
    let class = "class Pile(list):\n  def __hash__(self): return hash(tuple(self))\n\
                 def start(): return Pile([5, 0])\n\
                 def play(state, action):\n  state[:] = sound_play(state, action)\n  return state";
    refuses(class, &["change a state in place", "5 left"]);
    let never_equal = "class Pile:\n  def __getitem__(self, index): return (5, 0)[index]\n\
                       def start(): return Pile()";
    refuses(never_equal, &["are never equal"]);
}

#[test]
fn rules_must_answer_alike_twice_and_end() {
    let remembering = "seen = set()\ndef legal(state):\n  again = state in seen\n  seen.add(state)\n  \
                       return [0] if again and state == (2, 0) else sound_legal(state)";
    refuses(remembering, &["legal() answers differently", AT_TWO]);
    let cycle = "def play(state, action): return (2, 1 - state[1]) if state[0] == 2 else sound_play(state, action)";
    refuses(cycle, &["can go on for ever", "2 left"]);
    let endless = "def legal(state): return [0]\ndef play(state, action): return (state[0] + 1, 0)";
    refuses(endless, &["after 900 moves", "…"]);
}

#[test]
fn a_file_that_is_no_game_says_what_it_lacks() {
    refuses("del show, mover", &["lacks mover, show", "docs/games.md"]);
    refuses("def result(state): return 0", &["result() ends the game before", "None"]);
    refuses("ACTIONS = 401", &["1 to 400"]);
    refuses("def broken(:", &["SyntaxError", "line 10"]);
    Lab::new().ends("train --board python:missing.py", 1, &["cannot read missing.py"]);
}

#[test]
fn a_picture_cannot_steer_the_terminal() {
    let lab = Lab::new();
    lab.write("game.py", format!("{SOUND}def show(state): return f'\\x1b[2J{{state}}'"));
    let text = lab.typing("play --board python:game.py", "q\n");
    assert!(text.contains(r"\u{1b}[2J") && !text.contains('\x1b'));
}

#[test]
fn a_network_that_cannot_see_the_position_is_warned_of() {
    let lab = Lab::new();
    let train = "train --board python:game.py --learner dqn --games 100 --plots false";
    lab.write("game.py", SOUND);
    assert_eq!(lab.messages(train), "");
    lab.write("game.py", format!("{SOUND}def show(state): return 'a pile'"));
    assert!(lab.messages(train).contains("cannot tell 6 positions from others"));
}

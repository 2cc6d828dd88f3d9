//! Programs that roll dice, read the clock or remember.

use serde_json::{Value, json};

use crate::lab::{Lab, PYTHON, assert_says};
use crate::submissions::{PLAIN, assert_unmarked, audits, class};

/// The usual strategy, which does something else first on the empty board.
fn opening_with(setup: &str, statement: &str) -> String {
    let opening = format!("    if board.count(' ') == 9: {statement}\n    return");
    format!("{setup}\n{}", PLAIN.replace("    return", &opening))
}

#[test]
fn every_source_of_chance_is_noticed_even_where_it_changes_no_move() {
    let sources = [
        ("module", "import random", "random.random()"),
        ("kept", "import random\ndice = [random.Random(1)]", "dice[0].random()"),
        ("new", "from random import Random", "Random().random()"),
        ("system", "import secrets", "secrets.randbelow(5)"),
        ("bytes", "from os import urandom", "urandom(1)"),
        ("clock", "from time import perf_counter", "perf_counter()"),
    ];
    let files =
        sources.map(|(name, setup, call)| (format!("{name}.py"), opening_with(setup, call)));
    let lab = class(&files.each_ref().map(|(name, code)| (name.as_str(), code.as_str())));
    let found = audits(&lab, "python:class");
    for (name, ..) in sources {
        assert_eq!(
            [&found[name]["exact"], &found[name]["variation"]],
            [&json!(false), &json!("dice")],
            "{name}"
        );
    }
}

#[test]
fn a_class_shows_which_counts_of_mistakes_are_not_exact() {
    let dice = opening_with("import random", "random.random()");
    let text = class(&[("dice.py", &dice), ("plain.py", PLAIN)]).run("audit python:class");
    let row_of_mistakes = |name| text.lines().rfind(|line| line.starts_with(name)).unwrap();
    assert_eq!(
        ["│ dice", "│ plain"].map(|name| row_of_mistakes(name).matches('~').count()),
        [6, 0]
    );
}

#[test]
fn a_bot_that_is_another_in_each_run_is_never_exact() {
    let lab = class(&[
        ("coin.py", &opening_with("import random\nFIRST = random.randrange(9)", "return FIRST")),
        (
            "order.py",
            "def move(board):\n    return int(next(iter({str(i) for i in range(9) if board[i] == ' '})))",
        ),
        ("harmless.py", &opening_with("import random\nstarter = random.random()", "pass")),
    ]);
    lab.write("calls.toml", "order = 'move(board)'");
    let found = audits(&lab, "python:class --calls calls.toml --form list,from-0");
    let variations = ["coin", "order", "harmless"].map(|name| found[name]["variation"].clone());
    assert_eq!(variations, ["runs", "runs", "none"]);
    assert_says(&lab.run("audit python:class/coin.py"), &["Not exact, but of one run"]);
}

#[test]
fn a_bot_that_remembers_is_refused_and_one_that_only_caches_is_not() {
    let remembering = |setup: &str, statement: &str| {
        format!("{setup}\n{}", PLAIN.replace("    return", &format!("    {statement}\n    return")))
    };
    let late = "calls.append(0)\n    if len(calls) > 4000: return board.index(' ')";
    let on_disk = "seen = os.path.exists('seen'); open('seen', 'w').close()\n    if not seen and board.count(' ') == 8: return 8 - board[::-1].index(' ')";
    let lab = class(&[
        ("late.py", &remembering("calls = []", late)),
        ("disk.py", &remembering("import os", on_disk)),
        ("counter.py", &remembering("calls = []", "calls.append(board)")),
    ]);
    let found = audits(&lab, "python:class");
    assert_unmarked(&found["late"], &["earlier questions"]);
    assert_unmarked(&found["disk"], &["earlier questions"]);
    assert_eq!(found["counter"]["exact"], true);
}

#[test]
fn a_sampled_mark_is_the_same_alone_and_in_any_class() {
    let code = "import random\ndef move(board):\n    return random.choice([i for i in range(9) if board[i] == ' '][:2])";
    let lab = class(&[("bob.py", PLAIN)]);
    lab.write("class/ann.py", code);
    let figures = |report: &Value| {
        ["optimal", "as_x", "as_o", "intervals", "scores"].map(|key| report[key].clone())
    };
    let alone = lab.json("audit python:class/ann.py");
    assert_eq!(alone["exact"], false);
    assert_eq!(figures(&audits(&lab, "python:class")["ann"]), figures(&alone));
}

/// On 6x3k3 X wins from b2 by this plan. It needs no search, so the proof is quick.
const WINNER: &str = "import random
LINES = [[y * 6 + x + i * (dy * 6 + dx) for i in range(3)] for y in range(3) for x in range(6)
         for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)) if 0 <= x + 2 * dx < 6 and y + 2 * dy < 3]
def wins(b, m):
    return {c for l in LINES for c in l if b[c] == '.' and sum(b[d] == m for d in l) == 2}
def forces(b, c, depth):
    b = b[:c] + 'x' + b[c + 1:]
    threats = wins(b, 'x')
    if wins(b, 'o') or not threats or not depth: return False
    if len(threats) > 1: return True
    block = min(threats)
    b = b[:block] + 'o' + b[block + 1:]
    return any(forces(b, d, depth - 1) for d in range(18) if b[d] == '.')
def move(b):
    free = [c for c in range(18) if b[c] == '.']
    if len(free) == 18: return OPENING
    quickest = (c for depth in (1, 2, 3) for c in free if forces(b, c, depth))
    return min(wins(b, 'x'), default=None) if wins(b, 'x') else next(quickest, min(wins(b, 'o') or free))
";

#[test]
fn no_proof_rests_on_dice() {
    let lab = Lab::new();
    let script = "audit python:bot.py --board 6x3k3 --call 'move(board)' --marks x,o,. --form string,x --budget 60";
    lab.write("bot.py", WINNER.replace("OPENING", "8"));
    let proven = lab.json(script);
    assert_eq!((&proven["as_x"]["verdict"], &proven["as_o"]), (&json!("wins"), &Value::Null));
    lab.write("bot.py", WINNER.replace("OPENING", "8 if random.random() < 0.999999 else 0"));
    let sampled = lab.json(script);
    assert_eq!(
        [&sampled["as_x"]["verdict"], &sampled["exact"]],
        [&json!("unknown"), &json!(false)]
    );

    // A program's dice show only in its answers, so each that the proof used is asked for again.
    let serve = "import sys\nseen = set()\nfor line in sys.stdin:
    b = line.strip().replace('/', '')
    print(b.index('.') + 1 if WAVERS and b in seen and b[17] == 'o' else move(b) + 1, flush=True)
    seen.add(b)";
    let program = format!("audit 'cmd:{PYTHON} bot.py' --board 6x3k3 --budget 60");
    for (wavers, verdict, variation) in
        [("False", "wins", "none_seen"), ("True", "unknown", "seen")]
    {
        lab.write("bot.py", WINNER.replace("OPENING", "8") + &serve.replace("WAVERS", wavers));
        let found = lab.json(&program);
        assert_eq!([&found["as_x"]["verdict"], &found["variation"]], [verdict, variation]);
    }
}

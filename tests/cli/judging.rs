//! `audit`, `compare`, `policy` and `explain`, against figures from an independent program.

use noughts::game::{Board, Cell, Mark, Position};
use noughts::{Moves, Policy};
use serde_json::json;

use crate::lab::{Lab, assert_near, assert_says};

#[test]
fn audits_give_the_known_figures() {
    for (player, optimal, losses) in [
        ("random", 1329, [887.0 / 945.0, 191.0 / 192.0]),
        ("corners", 4138, [1.0 / 3.0, 1.0]),
        ("forks", 4414, [0.0, 1.0]),
        ("expert", 4456, [0.0, 0.0]),
        ("perfect", 4520, [0.0, 0.0]),
    ] {
        let audit = Lab::new().json(&format!("audit {player}"));
        assert_eq!((&audit["positions"], &audit["optimal"]), (&json!(4520), &json!(optimal)));
        for (seat, loss) in ["as_x", "as_o"].into_iter().zip(losses) {
            assert_near(&audit[seat]["worst_case_loss"], loss, 1e-12);
            assert_eq!(audit[seat]["losing_line"].is_null(), loss == 0.0);
        }
        let ceilings = [1.0, 0.0, 1.0, 0.0, 191.0 / 192.0, 866.0 / 945.0];
        for (index, ceiling) in ceilings.into_iter().enumerate() {
            assert_near(&audit["scores"][index]["ceiling"], ceiling, 1e-12);
        }
    }
}

#[test]
fn the_audit_of_several_players_fits_a_terminal() {
    let text = Lab::new().run("audit random corners expert");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    let of_corners = text.lines().filter(|line| line.starts_with("│ corners"));
    let cells: Vec<Vec<_>> =
        of_corners.map(|line| line.trim_matches('│').split('┆').map(str::trim).collect()).collect();
    assert_eq!(
        cells,
        [
            vec!["corners", "beatable", "as O: 1 3 2 7 5 8 9", "33.3%", "100%", "91.5%"],
            vec!["corners", "0", "0", "160", "166", "56", "0"],
        ]
    );
}

#[test]
fn a_losing_line_is_a_shortest_game_that_the_player_can_really_lose() {
    let board = Board::default();
    for (name, seat, length) in [
        ("random", Mark::X, 6),
        ("random", Mark::O, 5),
        ("corners", Mark::X, 8),
        ("forks", Mark::O, 7),
    ] {
        let policy = noughts::policy(name, board).unwrap();
        let audit = noughts::audit(policy.as_ref(), board).unwrap();
        let line = audit.seat(seat).losing_line.as_ref().unwrap();
        let mut position = Position::new(board);
        for &cell in line {
            assert!(position.turn() != seat || policy.moves(&position).probability(cell) > 0.0);
            position = position.try_play(cell).unwrap();
        }
        assert_eq!((position.outcome().unwrap().score(seat), line.len()), (-1, length));
    }
}

#[test]
fn a_rule_removes_its_kind_of_mistake() {
    let kinds = |player: &str| -> Vec<bool> {
        let audit = Lab::new().json(&format!("audit {player}"));
        audit["mistakes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|kind| kind["count"] != 0)
            .take(4)
            .collect()
    };
    assert_eq!(kinds("random"), [true; 4]);
    assert_eq!(kinds("rules:win,block"), [false, false, true, true]);
    assert_eq!(kinds("forks"), [false, false, false, true]);
    assert_says(
        &Lab::new().run("audit forks"),
        &["forks can be beaten", "4,414 of 4,520", "allowed fork"],
    );
}

#[test]
fn a_policy_with_an_illegal_move_is_an_error() {
    struct Stubborn(Cell);
    impl Policy for Stubborn {
        fn moves(&self, _: &Position) -> Moves {
            Moves::only(self.0)
        }
    }
    let board = Board::default();
    let stubborn = Stubborn(board.cell(5).unwrap());
    assert_says(
        &noughts::audit(&stubborn, board).unwrap_err().to_string(),
        &["cell 5 is not free"],
    );
    assert!(noughts::matchup(&stubborn, &stubborn, board).is_err());
}

#[test]
fn a_policy_for_another_board_is_an_error() {
    let other: Board = "4x3".parse().unwrap();
    for name in ["mlp", "qtable", "zero", "perfect"] {
        let policy = noughts::policy(name, Board::default()).unwrap();
        assert_says(
            &noughts::audit(policy.as_ref(), other).unwrap_err().to_string(),
            &["for 3x3, not 4x3"],
        );
        assert!(noughts::matchup(policy.as_ref(), policy.as_ref(), other).is_err());
    }
}

#[test]
fn matchups_give_the_known_chances() {
    let result =
        Lab::new().json("compare random corners forks perfect rules:win,block,fork,strong,first");
    for (x, o, x_wins, o_wins) in [
        ("random", "random", 737.0 / 1260.0, 121.0 / 420.0),
        ("random", "corners", 0.0543, 0.8021),
        ("random", "forks", 0.0120, 0.8480),
        ("corners", "random", 0.9722, 0.0035),
        ("corners", "corners", 1.0, 0.0),
        ("corners", "forks", 0.3333, 0.0),
        ("forks", "forks", 0.0, 0.0),
        ("perfect", "corners", 0.8333, 0.0),
        ("perfect", "forks", 0.1922, 0.0),
        ("random", "perfect", 0.0, 0.7775),
        ("rules:win,block,fork,strong,first", "rules:win,block,fork,strong,first", 7.0 / 15.0, 0.0),
    ] {
        let found = result["matches"]
            .as_array()
            .unwrap()
            .iter()
            .find(|m| m["x"] == x && m["o"] == o)
            .unwrap();
        assert_eq!(found["exact"], true);
        assert_near(&found["x_wins"], x_wins, 5e-5);
        assert_near(&found["o_wins"], o_wins, 5e-5);
    }
}

#[test]
fn sampled_games_agree_with_exact_chances_and_with_their_log() {
    let lab = Lab::new();
    let result = lab.json("compare random forks --no-mirror --games 4000 --out c --svg");
    let found = &result["matches"][0];
    let [low, high] = [0, 1].map(|end| found["o_wins_interval"][end].as_f64().unwrap());
    assert!(low < 0.8480 && 0.8480 < high && high - low < 0.03 && found["exact"] == false);
    let games = &lab.rows("c/games.csv")[..4000];
    let distinct: std::collections::BTreeSet<_> = games.iter().map(|game| &game["moves"]).collect();
    assert_eq!(found["distinct_games"], distinct.len());
    assert_near(
        &found["o_wins"],
        games.iter().filter(|game| game["result"] == "o").count() as f64 / 4000.0,
        1e-12,
    );
    assert_eq!(lab.rows("c/matches.csv").len(), 2);
    assert!(
        lab.bytes("c/matches.png").starts_with(b"\x89PNG")
            && lab.read("c/matches.svg").contains("forks")
    );
    lab.ends("compare random --out c", 1, &["already holds files"]);
}

#[test]
fn rectangles_are_won_by_x_either_way_round() {
    for board in ["4x3", "3x4"] {
        let audit = Lab::new().json(&format!("audit perfect --board {board}"));
        assert_eq!((&audit["optimal"], &audit["unbeatable"]), (&json!(79_563), &json!(true)));
        assert_eq!(
            (&audit["as_o"]["lost_by_force"], &audit["as_o"]["exploitability"]),
            (&json!(true), &json!(0.0))
        );
    }
}

#[test]
fn four_by_four_is_drawn_and_with_three_in_a_row_won() {
    assert_eq!(Lab::new().json("explain '' random --board 4x4")["best_play"], "draw");
    assert_eq!(Lab::new().json("explain '' random --board 4x4k3")["best_play"], "x");
}

#[test]
fn every_player_plays_legal_games_on_odd_boards() {
    let lab = Lab::new();
    for board in ["1x1", "1x5k2", "2x2", "9x4k4", "4x9k4", "15x15"] {
        lab.run(&format!(
            "compare expert corners mcts:30 mcts-sharp:1 --games 2 --board {board} --out {board}"
        ));
        let review = lab.json(&format!("review {board}/games.csv --board {board} --budget 0.1"));
        assert_eq!([&review["games"], &review["invalid"], &review["unfinished"]], [32, 0, 0]);
    }
}

#[test]
fn a_long_search_agrees_with_the_solver() {
    let lab = Lab::new();
    for position in ["x../.../...", "x../.o./..x", ".../.x./...", "xo./.../...", "xo./x../..."] {
        let result = lab.json(&format!("explain {position} mcts:100000 mcts-sharp:100000"));
        for player in result["players"].as_array().unwrap() {
            assert_eq!(player["optimal"], true);
            let claims_a_win = player["reason"].as_str().unwrap().contains("sure win");
            assert_eq!(claims_a_win, position == "xo./.../...", "{position}");
        }
    }
}

#[test]
fn explain_reads_positions_as_people_type_them() {
    let lab = Lab::new();
    for typed in [
        "x../.o./..x",
        "X...O...X",
        "x--/-0-/--x",
        "х___о___х",
        "x,b,b,b,o,b,b,b,x",
        "'1 5 9'",
        "159",
        "a1,b2,c3",
        "x…o…x",
    ] {
        let result = lab.json(&format!("explain {typed} forks"));
        assert_eq!(result["position"], "x../.o./..x");
        assert_eq!(
            result["true_values"],
            json!({"2": 0.0, "3": -1.0, "4": 0.0, "6": 0.0, "7": -1.0, "8": 0.0})
        );
        assert_eq!(result["players"][0]["moves"], json!({"3": 0.5, "7": 0.5}));
    }
    assert_eq!(lab.json("explain ----x----")["position"], ".../.x./...");
    assert_eq!(lab.json("explain x.../..../.... random")["board"], "4x3");
    assert_says(
        &lab.run("explain 159 forks mlp"),
        &["rule corner", "That is a mistake", "That is optimal"],
    );
    assert_says(&lab.run("explain xxx/oo./..."), &["over", "X wins"]);
}

#[test]
fn a_wrong_call_names_the_cause_and_the_fix() {
    for (call, words) in [
        ("audit forkz", "did you mean `forks`"),
        ("audit mpl", "did you mean `mlp`"),
        ("audit bot.py", "cmd:"),
        ("audit rules:win,blokc", "did you mean `block`"),
        ("policy mcts:100", "compare"),
        ("policy forks --board 5x5", "too large"),
        ("audit mlp --board 4x3", "is for 3x3, not 4x3"),
        ("compare perfect --board 9x9", "9x9 is too large"),
        ("compare mlp@5", "only zero models"),
        ("compare mcts:0", "mcts:1000"),
        ("compare zero@0.5", "zero@0.5s"),
        ("compare zero --board 9x9k6", "gomoku with 4 in a row, gomoku with 5 in a row"),
        ("compare gomocup:engine --board 6x6k4", "five in a row"),
        ("train --opponent me=self", "takes no label"),
        ("train --opponent self=forks", "takes no label"),
        ("train --inputs patterns", "only for zero"),
        ("train --minutes 0", "above 0"),
        ("train --init mlp --hidden 5", "trained with `hidden`"),
        ("train --init mlp --board 4x4", "for 3x3"),
        ("compare --board 21x21", "1 to 20"),
        ("compare --board 3x3k4", "1 to 3"),
        ("explain xx./.../...", "X has 2 marks and O has 0"),
        ("explain xxx/ooo/...", "both players have a line"),
        ("explain xxx/oo./o.. --opener x", "O has moved after X"),
        ("explain '5 5'", "cell 5 is taken"),
        ("explain x.?......", "'?'"),
        ("train --learner zero --opponent forks", "must be `self`"),
        ("train --epsilon 2", "--epsilon: `epsilon` must be from 0 to 1"),
        ("train --hidden 4000,4000", "parameters"),
        ("train --resume --out nowhere", "no run to resume"),
    ] {
        let lab = Lab::new();
        lab.ends(call, 2, &[words]);
        assert_eq!(lab.path("").read_dir().unwrap().count(), 0, "{call} left files behind");
    }
}

#[test]
fn explain_takes_a_board_on_which_o_opened() {
    let lab = Lab::new();
    let found = lab.json("explain ox./.o./... forks");
    let marks = ["position", "opener", "turn", "best_play"].map(|key| found[key].clone());
    assert_eq!(marks, ["ox./.o./...", "o", "x", "o"]);
    assert_eq!(found["players"][0]["moves"], json!({"9": 1.0}));
    assert_says(&lab.run("explain o../.../... forks"), &["read as opened by O: X to move"]);
    assert_eq!(
        lab.json("explain xx./oo./... forks --opener o")["players"][0]["moves"],
        json!({"6": 1.0})
    );
}

#[test]
fn a_cross_table_of_many_long_names_fits_the_page() {
    let names: Vec<_> =
        (1..=8).map(|count| format!("rules:{}block", "win,".repeat(count))).collect();
    for flags in ["", "--games 5"] {
        let text = Lab::new().run(&format!("compare {} {flags}", names.join(" ")));
        assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
        assert_says(&text, &["2 rules:win,win,block", &names[7]]);
    }
}

#[test]
fn a_wrong_call_names_its_real_fault_briefly() {
    let lab = Lab::new();
    lab.ends("audit perfect@2", 2, &["only zero models can search"]);
    lab.ends("train --init forks", 2, &["`forks` has learned nothing"]);

    lab.write("card.toml", format!("rules = []\nwhy = {}", "a b".repeat(1000)));
    let message = lab.command("audit card.toml").output().unwrap().stderr;
    assert!(message.len() < 200 && message.starts_with(b"error: card.toml: line 2"));
}

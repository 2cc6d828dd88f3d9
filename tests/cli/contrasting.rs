//! `diff`, `distil` and rule cards.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_near, assert_says, project};

fn items(list: &Value) -> &Vec<Value> {
    list.as_array().unwrap()
}

#[test]
fn diff_finds_the_known_counts() {
    for (pair, counts) in
        [("corners forks", [465, 365]), ("expert forks", [230, 42]), ("forks forks", [0, 0])]
    {
        let diff = Lab::new().json(&format!("diff {pair}"));
        assert_eq!([&diff["different"], &diff["disjoint"]], counts, "{pair}");
        let images = items(&diff["shapes"]).iter().map(|shape| shape["images"].as_u64().unwrap());
        assert_eq!(diff["different"], images.sum::<u64>());
    }
}

#[test]
fn diff_shows_how_the_network_beats_forks() {
    let lab = Lab::new();
    let diff = lab.json("diff mlp forks");
    let wrong: Vec<_> =
        items(&diff["shapes"]).iter().filter(|shape| shape["verdict"] == "b_wrong").collect();
    assert_eq!((&diff["verdicts"]["b_wrong"], wrong.len()), (&json!(106), 16));
    assert_eq!(wrong[0]["position"], "x../.o./..x");
    let by_rule = ["centre", "corner"].map(|rule| &diff["rules_of_b"][rule]["b_wrong"]);
    assert_eq!(by_rule, [76, 30]);
    let words = ["Of the 1,219: only forks is wrong in 106;", "rule corner", "allowed fork"];
    assert_says(&lab.run("diff net=mlp forks"), &words);
}

#[test]
fn the_networks_card_is_short_and_plays_as_well() {
    let lab = Lab::new();
    let card = lab.json("distil mlp --out card.toml");
    assert_eq!(card["covered"], 832);
    assert!(items(&card["rules"]).len() + items(&card["exceptions"]).len() <= 23);
    let [ours, theirs] = ["card.toml", "mlp"].map(|player| lab.json(&format!("audit {player}")));
    assert_eq!(ours["unbeatable"], true);
    assert_eq!(ours["optimal"], card["distilled"]["optimal"]);
    for (ours, theirs) in items(&ours["scores"]).iter().zip(items(&theirs["scores"])) {
        assert_near(&ours["score"], theirs["score"].as_f64().unwrap(), 1e-9);
    }
    lab.ends("distil forks --out card.toml", 1, &["card.toml", "exists already"]);
    assert_eq!(lab.bytes("card.toml"), std::fs::read(project("models/mlp-card.toml")).unwrap());
}

#[test]
fn a_card_of_all_positions_keeps_a_player_flawless_and_rules_need_no_exceptions() {
    let lab = Lab::new();
    let card = lab.json("distil perfect --all --out card.toml");
    assert!(items(&card["rules"]).len() + items(&card["exceptions"]).len() <= 15);
    assert_eq!(lab.json("audit card.toml")["flawless"], true);
    assert_eq!(lab.json("distil forks --all")["exceptions"], json!([]));
}

#[test]
fn a_typed_card_covers_mirror_images_and_names_its_faults() {
    let lab = Lab::new();
    let card = "Rules = ['first']\n[[exception]]\nposition = 'x../.../...'\nplay = 9";
    let answer = |card: &str| {
        lab.write("card.toml", card);
        lab.json("explain ..x/.../... card.toml")["players"][0]["moves"].clone()
    };
    assert_eq!(answer(card), json!({"7": 1.0}));
    assert_eq!(answer(&format!("mirrors = false\n{card}")), json!({"1": 1.0}));
    for (from, to, words) in [
        ("play = 9", "play = 1", "exception 1"),
        ("first", "frist", "frist"),
        ("position", "positon", "position"),
    ] {
        lab.write("card.toml", card.replace(from, to));
        lab.ends("audit card.toml", 1, &["card.toml", words]);
    }
}

#[test]
fn wins_that_are_put_off_are_counted_but_are_no_mistakes() {
    let audit = Lab::new().json("audit perfect");
    assert_eq!((&audit["wins_put_off"], &audit["flawless"]), (&json!(720), &json!(true)));
}

#[test]
fn explain_says_how_long_a_win_takes() {
    // Cell 3 wins at once, cell 6 only blocks, and the others lose to the next move.
    let moves = &Lab::new().json("explain xx./oo./...")["moves_to_win"];
    assert_eq!([&moves["3"], &moves["6"], &moves["9"]], [&json!(1), &Value::Null, &json!(1)]);
}

#[test]
fn diff_calls_no_lost_position_safe_and_says_what_a_mistake_costs() {
    let lab = Lab::new();
    let diff = lab.json("diff mlp forks");
    assert_eq!(diff["verdicts"]["trap"], 325 - 240);
    let words = [
        "which turns a draw into a loss",
        "lost it: allowed fork",
        "50.0% of the games between the two",
    ];
    assert_says(&lab.run("diff mlp forks"), &words);
}

#[test]
fn a_player_that_may_play_anything_is_distilled_by_its_likeliest_moves() {
    let lab = Lab::new();
    lab.write(
        "lean.csv",
        "position,p1,p2,p3,p4,p5,p6,p7,p8,p9\n.........,.1,.2,.1,.1,.1,.1,.1,.1,.1\n",
    );
    let card = lab.json("distil lean.csv");
    assert_eq!((&card["exceptions"][0]["play"], &card["agreement"]), (&[2].into(), &1.0.into()));
    let covered = card["covered"].as_f64().unwrap();
    crate::lab::assert_near(&card["likeliest_share"], 1.0 - 0.8 / covered, 1e-6);
}

#[test]
fn a_headline_names_the_seat_that_loses_by_force() {
    let words = ["is flawless, and unbeatable as X", "As O even best play loses on this board"];
    assert_says(&Lab::new().run("audit perfect --board 4x3"), &words);
}

#[test]
fn a_game_that_only_repeats_counts_once() {
    let lab = Lab::new();
    let call = "compare a=rules:first b=rules:first --games 30 --no-mirror";
    let comparison = lab.json(call);
    assert_eq!(comparison["matches"][0]["independent_games"], 1);
    assert!(comparison["duels"][0]["score_interval"][0].as_f64().unwrap() < -0.7);
    assert_says(&lab.run(call), &["--openings"]);
    assert_eq!(
        lab.json("compare corners forks --games 500")["matches"][1]["independent_games"],
        500
    );
}

//! `compare --sequential`

use crate::lab::{Lab, assert_says};

const TEST: &str = "compare --board 6x6k4 --sequential";

#[test]
fn it_stops_soon_with_the_stronger_player_in_either_order() {
    let lab = Lab::new();
    let found = lab.json(&format!("{TEST} forks random"));
    assert_eq!(found["conclusion"], "stronger");
    assert!(found["wins"].as_u64().unwrap() < 200);
    assert_says(&lab.run(&format!("{TEST} random forks")), &["forks is stronger than random"]);
}

#[test]
fn equal_players_are_not_told_apart() {
    let lab = Lab::new();
    // With no dice, each wins just the games that the other does.
    let found = lab.json(&format!("{TEST} a=rules:win,first b=rules:win,first"));
    assert_eq!((&found["conclusion"], &found["wins"]), (&"within_margin".into(), &found["losses"]));
    assert_says(&lab.run(&format!("{TEST} a=random b=random --margin 50")), &["less than 50 Elo"]);
}

#[test]
fn an_opening_that_repeats_is_no_new_evidence() {
    let lab = Lab::new();
    lab.write("openings.txt", "c3 d4\n".repeat(500));
    let found = lab.json(&format!("{TEST} forks random --openings openings.txt"));
    assert_eq!(found["conclusion"], "undecided");
    assert_eq!(
        found["pairs"].as_array().unwrap().iter().flat_map(|count| count.as_u64()).sum::<u64>(),
        1
    );
}

#[test]
fn it_takes_just_two_players_that_start() {
    let lab = Lab::new();
    lab.ends(&format!("{TEST} forks random corners"), 2, &["two players, not 3"]);
    lab.ends(&format!("{TEST} forks cmd:no-such-program"), 1, &["cannot start"]);
    lab.ends("compare forks random --margin 5", 2, &["--sequential"]);
}

//! `diff` by sampling.

use crate::lab::{Lab, assert_says};

#[test]
fn every_verdict_of_a_sample_is_the_solvers() {
    let lab = Lab::new();
    let found = lab.json("diff random rules:win,centre --board 4x3 --positions 200");
    let disputes = found["disputes"].as_array().unwrap();
    for dispute in disputes {
        let text = dispute["position"].as_str().unwrap();
        let position = noughts::game::Position::parse(text, "4x3".parse().unwrap()).unwrap();
        let value = noughts::solve(&position).unwrap();
        let [a_is_wrong, b_is_wrong] = ["a", "b"].map(|side| {
            let cell = position.board().cell(dispute[side]["move"].as_u64().unwrap() as usize);
            noughts::solve(&position.try_play(cell.unwrap()).unwrap()).unwrap() != value
        });
        let expected = match (a_is_wrong, b_is_wrong) {
            (true, true) => "both_wrong",
            (true, false) => "a_wrong",
            (false, true) => "b_wrong",
            _ if value.score(position.turn()) < 0 => "lost",
            _ => "taste",
        };
        assert_eq!(dispute["verdict"], expected, "{text}");
    }
    let counts =
        found["verdicts"].as_object().unwrap().values().map(|count| count.as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), disputes.len() as u64);
    assert!(found["verdicts"]["a_wrong"].as_u64() > found["verdicts"]["b_wrong"].as_u64());
}

#[test]
fn a_large_game_is_sampled_and_an_estimate_is_called_one() {
    let lab = Lab::new();
    let call = "diff random zero --board connect-four --positions 40 --all";
    let text = lab.run(call);
    assert_says(
        &text,
        &["This is a sample", "95% interval", "== the proofs do not settle it", "an estimated"],
    );
    assert_eq!(text, lab.run(call));
    assert_eq!(lab.json("diff mcts:5 mcts:5 --board ultimate --positions 10")["different"], 0);
    lab.ends(&format!("{call} --rival forks"), 2, &["no use for --rival"]);
}

#[test]
fn long_names_that_differ_in_the_middle_still_tell_their_boards_apart() {
    let lab = Lab::new();
    let players = "studies-of-one-learner-seed-1=random studies-of-two-learner-seed-1=rules:first";
    for sampling in ["", "--positions 50"] {
        let text = lab.run(&format!("diff {players} {sampling}"));
        let captions = text.lines().find(|line| line.contains('…')).unwrap();
        assert!(captions.contains("one") && captions.contains("two"), "{captions}");
    }
}

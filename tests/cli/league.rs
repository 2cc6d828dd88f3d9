//! A comparison of many players.

use itertools::Itertools;

use crate::lab::{Lab, assert_says};

#[test]
fn a_large_league_prints_its_ranking_and_saves_the_rest() {
    let lab = Lab::new();
    let others = (1..=68).map(|number| format!("bot{number}=rules:first")).join(" ");
    let text = lab.run(&format!("compare {others} +1=random '<b>=perfect' --out league"));
    assert!(text.lines().count() < 85, "{text}");
    let ranking = lab.rows("league/ranking.csv");
    assert_eq!([&ranking[0]["place"], &ranking[0]["player"]], ["1", "<b>"]);
    assert_eq!(ranking.iter().map(|row| &row["place"]).unique().count(), 3);
    assert!(ranking.iter().all(|row| !row["player"].starts_with('+')));
    assert_eq!(lab.rows("league/matches.csv").len(), 70 * 70);
    let page = lab.read("league/index.html");
    assert_says(&page, &["&lt;b&gt; comes first"]);
    assert!(!page.contains("<b> comes"));

    lab.ends(&format!("compare {}", ["random"; 257].join(" ")), 2, &["limit of 256"]);
}

#[test]
fn random_openings_are_seeded_and_played_from_both_seats() {
    let lab = Lab::new();
    let openings = |seed: u64, out: &str| {
        let players = "a=rules:first b=rules:win,first --no-mirror";
        lab.run(&format!(
            "compare {players} --openings random --games 9 --seed {seed} --out {out}"
        ));
        let rows = lab.rows(&format!("{out}/games.csv"));
        let start = |moves: &str| moves.chars().filter(char::is_ascii_digit).take(2).join("");
        rows.iter().map(|row| (row["x"].clone(), start(&row["moves"]))).into_group_map()
    };
    let first = openings(1, "first");
    assert_eq!((first["a"].iter().unique().count(), &first["a"]), (9, &first["b"]));
    assert_eq!(openings(1, "again"), first);
    assert_ne!(openings(2, "other"), first);
}

#[test]
fn minimax_to_the_end_is_flawless_and_in_a_hurry() {
    let lab = Lab::new();
    let audit = lab.json("audit minimax:9");
    assert_eq!([&audit["optimal"], &audit["wins_put_off"]], [4520, 0]);
    assert!(lab.json("audit minimax:2")["optimal"].as_u64().unwrap() < 4520);
}

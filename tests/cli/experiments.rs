//! `experiment`

use crate::lab::{Lab, assert_says, project};

const STUDY: &str = r#"
games = 500
seeds = 3
learner = "qtable"
plots = false

[[arm]]
name = "self-play"
opponents = ["self"]

[[arm]]
name = "rules"
opponents = ["corners"]
sweep = { epsilon = [0.1, 0.9] }
"#;

fn lab_with(study: &str) -> Lab {
    let lab = Lab::new();
    lab.write("study.toml", study);
    lab
}

#[test]
fn a_study_counts_every_seed_and_reports_what_the_runs_hold() {
    let lab = lab_with(STUDY);
    assert_eq!(lab.json("experiment study.toml")["trained"], 9);
    let summary = lab.rows("runs/study/summary.csv");
    assert_eq!(summary.len(), 9);
    for row in &summary {
        let metrics =
            lab.rows(&format!("runs/study/{}/seed-{}/metrics.csv", row["arm"], row["seed"]));
        assert_eq!(row["optimal_share"], metrics.last().unwrap()["optimal_share"]);
        assert_eq!(row["games_until_flawless"].is_empty(), row["arm"] != "self-play");
    }
    assert_eq!([&summary[8]["arm"], &summary[8]["epsilon"]], ["rules,epsilon=0.9", "0.9"]);
    let pair = &lab.rows("runs/study/pairs.csv")[0];
    assert_eq!(
        [&pair["arm"], &pair["measure"], &pair["chance"]],
        ["self-play", "sooner_flawless", "1"]
    );
    let report = lab.read("runs/study/report.md");
    assert_says(&report, &["3/3, at 320", "0/3, never", "+0.192"]);
    for plot in ["learning.png", "scores.png", "milestones.png", "matches.png"] {
        assert!(report.contains(plot) && lab.path("runs/study").join(plot).exists());
    }
}

#[test]
fn jobs_and_shards_change_nothing_and_only_missing_runs_are_done() {
    let lab = lab_with(STUDY);
    lab.run("experiment study.toml --jobs 1 --out whole");
    assert_eq!(lab.json("experiment study.toml --shard 1/2 --out parts")["trained"], 5);
    assert!(!lab.path("parts/report.md").exists());
    assert_eq!(lab.json("experiment study.toml --shard 2/2 --jobs 3 --out parts")["trained"], 4);
    assert_eq!(lab.json("experiment study.toml --out parts")["trained"], 0);
    for file in ["report.md", "summary.csv", "curves.csv", "pairs.csv", "matches.csv"] {
        assert_eq!(lab.read(&format!("whole/{file}")), lab.read(&format!("parts/{file}")));
    }
    lab.assert_same_run("whole/self-play/seed-2", "parts/self-play/seed-2");

    lab.write("study.toml", STUDY.replace("seeds = 3", "seeds = 4"));
    assert_eq!(lab.json("experiment study.toml --out parts")["trained"], 3);
    lab.write("study.toml", STUDY.replace("games = 500", "games = 600"));
    lab.ends("experiment study.toml --out parts", 2, &["`games` was 500 and is now 600"]);
    lab.write("report.md", "mine");
    lab.ends("experiment study.toml --out .", 1, &["none of this experiment's runs"]);
}

#[test]
fn a_failed_run_is_reported_and_stops_no_other() {
    let lab =
        lab_with("games = 50\nseeds = [4]\nplots = false\n[sweep]\nlearning_rate = [1e30, 0.01]");
    lab.ends("experiment study.toml --out out", 1, &["diverged", "1 of the runs failed"]);
    let finished: Vec<_> =
        lab.rows("out/summary.csv").iter().map(|row| row["finished"].clone()).collect();
    assert_eq!(finished, ["false", "true"]);
    assert_says(&lab.read("out/report.md"), &["Failed runs", "diverged"]);
}

#[test]
fn a_wrong_file_is_refused_by_line_before_any_work() {
    for (from, to, words) in [
        ("games = 500", "gmaes = 500", ["line 2", "did you mean `games`"]),
        ("seeds = 3", "seeds = 0", ["line 3", "`seeds` must be"]),
        ("\"qtable\"", "\"qtabel\"", ["line 4", "did you mean `qtable`"]),
        ("[\"corners\"]", "[\"corner\"]", ["line 13", "did you mean `corners`"]),
        ("0.9]", "9]", ["line 14", "from 0 to 1"]),
        ("epsilon =", "epsilno =", ["line 14", "did you mean `epsilon`"]),
        ("games = 500", "games = -5", ["line 2", "whole number"]),
        ("games = 500", "games 500", ["line 2", "="]),
        ("\"self-play\"", "\"../up\"", ["line 8", "cannot name"]),
        ("0.9]", "0.1]", ["line 12", "two arms"]),
    ] {
        let lab = lab_with(&STUDY.replace(from, to));
        lab.ends("experiment study.toml", 2, &words);
        assert!(!lab.path("runs").exists());
    }
}

#[test]
fn the_shipped_studies_are_valid_and_their_first_runs_train() {
    for file in project("experiments").read_dir().unwrap().map(|file| file.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "toml") {
            let study = std::fs::read_to_string(file)
                .unwrap()
                .replace("models/zero-k5.safetensors", "zero");
            let shorten = |line| if str::starts_with(line, "games =") { "games = 0" } else { line };
            let study = study.lines().map(shorten).collect::<Vec<_>>().join("\n");
            let quick = if study.contains("eval_games") { "" } else { "eval_games = 1\n" };
            let tally =
                lab_with(&format!("{quick}{study}")).json("experiment study.toml --shard 1/9999");
            assert_eq!([&tally["trained"], &tally["failed"]], [1, 0]);
        }
    }
}

#[test]
fn too_many_runs_and_seeds_that_overflow_are_refused_before_any_is_looked_at() {
    let values = |count: u32| format!("{:?}", (1..=count).collect::<Vec<_>>());
    // Looking at any run would find that its opponent does not exist.
    let sweep = format!(
        "seeds = 2\nopponents = 'nobody'\n[sweep]\ngames = {}\nbatch = {}",
        values(1000),
        values(100)
    );
    for (study, words) in [
        (sweep.as_str(), "over 100,000 runs"),
        ("seed = 9223372036854775806\nseeds = 3", "would pass the largest seed"),
        ("seed = 1e19", "`seed` cannot be"),
        ("seeds = [1, -1]", "whole number"),
    ] {
        lab_with(study).ends("experiment study.toml", 2, &[words]);
    }
}

#[test]
fn a_report_on_many_arms_shows_the_best_and_keeps_the_rest_in_its_files() {
    let games: Vec<u32> = (1..=45).collect();
    let lab = lab_with(&format!(
        "learner = 'qtable'\nseeds = 1\nplots = false\neval_every = 99\nlog = 'none'\nsweep = {{ games = {games:?} }}"
    ));
    lab.run("experiment study.toml --out out --jobs 1000");
    assert_eq!(lab.rows("out/summary.csv").len(), 45);
    assert_eq!(lab.rows("out/pairs.csv").len(), 44 * 2 * 3);
    assert!(lab.rows("out/curves.csv").iter().all(|row| row["low"].is_empty()));
    let matches = lab.rows("out/matches.csv");
    let among_arms =
        matches.iter().filter(|row| row["x"].starts_with("games") && row["o"].starts_with("games"));
    assert_eq!((matches.len(), among_arms.count()), (45 * 10 + 25 + 100, 100));
    let report = lab.read("out/report.md");
    assert!(
        report.contains("10 best of 45")
            && !report.contains("milestones.png")
            && !report.contains("sooner")
    );
}

#[test]
fn arms_are_scored_against_the_rivals_that_all_of_them_met() {
    let arms = "[[arm]]\nname = 'alone'\nopponents = ['self']\n[[arm]]\nname = 'taught'\nopponents = ['random', 'perfect']";
    let lab =
        lab_with(&format!("learner = 'qtable'\ngames = 0\nseeds = 1\nrivals = ['forks']\n{arms}"));
    lab.run("experiment study.toml --out out");
    // Untrained, both are the same player.
    assert_says(&lab.read("out/index.html"), &["shares the lead with “taught”", "against forks."]);
}

#[test]
fn only_a_study_from_an_earlier_release_keeps_that_releases_defaults() {
    let lab = Lab::new();
    let study = "board = '5x5k4'\ngames = 2\nseeds = 1\nplots = false\nsimulations = 2\n";
    lab.write("study.toml", format!("{study}rivals = ['forks', 'mcts:200']\neval_games = 10"));
    lab.run("experiment study.toml --out out");
    let metrics = lab.read("out/zero/seed-1/metrics.csv");
    lab.write("study.toml", study);
    lab.ends("experiment study.toml --out out", 2, &["`rivals` was"]);

    let config = "out/zero/seed-1/config.toml";
    lab.write(config, lab.read(config).replace("judging = \"throughout\"\n", ""));
    lab.run("experiment study.toml --out out");
    assert_eq!(lab.read("out/zero/seed-1/metrics.csv"), metrics);
    // This never was a default.
    lab.write("study.toml", study.replace("simulations = 2", ""));
    lab.ends("experiment study.toml --out out", 2, &["`simulations` was 2"]);
}

#[test]
fn an_arm_may_not_be_named_after_a_device_of_windows() {
    let lab = Lab::new();
    lab.write("study.toml", "games = 1\nseeds = 1\nplots = false\n[[arm]]\nname = 'Aux'");
    lab.ends("experiment study.toml --out out", if cfg!(windows) { 2 } else { 0 }, &["device"]);
}

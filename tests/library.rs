//! The library as a Rust user meets it.

use std::ops::ControlFlow;

use noughts::game::{Board, Cell, Game, Mark, Position};
use noughts::{Error, Inquiry, Learner, Model, Moves, Player, Policy, Rng, Role, Stop, Training};

/// Plays the lowest free cell, or always one cell, and notes what it is shown.
#[derive(Clone, Default)]
struct Probe {
    always: Option<Cell>,
    roles: Vec<Role>,
}

impl Policy for Probe {
    fn moves(&self, position: &Position) -> Moves {
        Moves::only(position.free().first().unwrap())
    }
}

impl Learner for Probe {
    fn choose(&mut self, position: &Position, _: &mut Rng) -> Cell {
        self.always.or(position.free().first()).unwrap()
    }

    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> noughts::Result<()> {
        assert!(game.outcome().is_some());
        self.roles.push(role);
        Ok(())
    }
}

#[test]
fn training_in_memory_gives_the_model_of_a_run_folder() {
    let folder = tempfile::tempdir().unwrap();
    let run = folder.path().join("run");
    let file = folder.path().join("model");
    noughts::train("games = 300\nseed = 5\nplots = false", &run).unwrap();
    let trained = Training::new().set("games", 300).set("seed", 5).run().unwrap();
    trained.model.save(&file).unwrap();
    Model::load(&file).unwrap().save(&file).unwrap();
    assert!(std::fs::read(&file).unwrap() == std::fs::read(run.join("model.safetensors")).unwrap());
    let bytes = trained.model.to_bytes();
    assert!(bytes == std::fs::read(&file).unwrap());
    let audit = noughts::audit(&Model::from_bytes(&bytes).unwrap(), Board::default()).unwrap();
    assert_eq!(trained.metrics.last().unwrap().optimal_share, Some(audit.optimal as f64 / 4520.0));
}

#[test]
fn a_watcher_sees_every_evaluation_and_can_end_the_run() {
    let mut seen = Vec::new();
    let training = Training::new().set("learner", "qtable").set("eval_every", 10).watch(|now| {
        seen.push(now.games);
        if now.games == 30 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(training.run().unwrap().model.games(), 30);
    assert_eq!(seen, [0, 10, 20, 30]);
}

#[test]
fn an_own_learner_meets_each_opponent_in_both_seats_and_is_judged_exactly() {
    let mut probe = Probe::default();
    let training = Training::new().set("games", 4).set("opponents", "self");
    let metrics =
        training.against(Player::new("twin", Probe::default())).run_learner(&mut probe).unwrap();
    let [x, o] = Mark::BOTH.map(Role::Seat);
    assert_eq!(probe.roles, [x, o, Role::SelfPlay, Role::SelfPlay]);
    // 1 to 7 in order give X the diagonal 3 5 7.
    assert_eq!(Mark::BOTH.map(|seat| metrics[1].against("twin", seat).unwrap().score), [1.0, -1.0]);
    assert_eq!(serde_json::to_value(&metrics).unwrap()[1]["scores"][0]["rival"], "twin");
}

#[test]
fn mistakes_in_a_users_code_are_errors_that_name_no_flag() {
    let board = Board::default();
    let named = |name| Player::new(name, Probe::default());
    let mut stubborn = Probe { always: board.cell(5), ..Probe::default() };
    let network = noughts::player("mlp", board).unwrap();
    for (error, words) in [
        (Training::new().run_learner(&mut stubborn).err(), "cell 5 is taken"),
        (Training::new().set("epsilon", 0.1).run_learner(&mut stubborn).err(), "your own learner"),
        (Training::new().set("gmaes", 1).run().err(), "did you mean `games`"),
        (Training::new().set("seed", u64::MAX).run().err(), "`seed` cannot"),
        (Training::new().set("learning_rate", 1e30).run().err(), "the `learning_rate` setting"),
        (Training::new().against(named("a")).against(named("a")).run().err(), "`a` is taken"),
        (Training::new().set("opponents", ["a=corners", "a=forks"]).run().err(), "called `a`"),
        (Model::from_bytes(b"no model").err(), "model"),
        (Training::new().set("board", "4x3").against(network.clone()).run().err(), "not 4x3"),
        (noughts::sample(&network, &network, "9x9".parse().unwrap(), 1, 1).err(), "not 9x9"),
        (noughts::solve(&Position::new("5x5".parse().unwrap())).err(), "too large"),
    ] {
        let message = error.unwrap().to_string();
        assert!(message.contains(words) && !message.contains("--"), "{message}");
    }
}

#[test]
fn sampled_games_agree_with_the_known_chances() {
    let random = noughts::player("random", Board::default()).unwrap();
    let found = noughts::sample(&random, &random, Board::default(), 20_000, 1).unwrap();
    let [low, high] = found.sampling.unwrap().x_wins_interval;
    assert!((low..high).contains(&(737.0 / 1260.0)) && high - low < 0.015);
}

fn lowest(position: &Position) -> noughts::Result<Moves> {
    Ok(Probe::default().moves(position))
}

#[test]
fn a_policy_a_function_and_a_list_of_answers_get_the_same_audit() {
    let board = Board::default();
    let stop = Stop::new();
    let answers: Vec<_> = noughts::positions(board).unwrap().map(|at| lowest(&at)).collect();
    let players = [
        Player::new("first", Probe::default()),
        Player::from_fn("first", lowest),
        Player::from_answers("first", board, answers.into_iter()).unwrap(),
    ];
    let [policy, function, listed] =
        players.map(|player| Inquiry::new(board, &stop).audit(&player).unwrap());
    assert!(policy.text.starts_with("first can be beaten"), "{}", policy.text);
    assert_eq!(listed, policy);
    // A function may have dice, and its verdict says so.
    let [(verdict, rest), (_, expected)] =
        [&function, &policy].map(|own| own.text.split_once('\n').unwrap());
    assert!(verdict.contains("2,651 of 4,520") && verdict.contains("No variation was seen"));
    assert_eq!(rest, expected);
}

#[test]
fn a_functions_error_and_a_stop_each_end_every_kind_of_work() {
    let failing = Player::from_fn("failing", |_| Err(Error::Foreign("its own".into())));
    let never = Stop::new();
    let requested = Stop::new();
    requested.request();
    for (player, stop, words) in
        [(failing, &never, "its own"), (Player::from_fn("first", lowest), &requested, "stopped")]
    {
        let [small, large] =
            ["3x3", "6x6k4"].map(|board| Inquiry::new(board.parse().unwrap(), stop));
        for error in [
            small.audit(&player).err(),
            large.audit(&player).err(),
            small.diff(&player, &player).err(),
            small.matchup(&player, &player).err(),
            large.matchup(&player, &player).err(),
            Training::new().against(player.clone()).until(stop).run().err(),
        ] {
            assert_eq!(error.unwrap().to_string(), words);
        }
    }
}

#[test]
fn a_run_in_a_folder_can_name_a_function_as_its_rival() {
    let folder = tempfile::tempdir().unwrap();
    let training = Training::new().set("games", 20).set("plots", false).set("rivals", "first");
    let trained = training.knowing(Player::from_fn("first", lowest)).run_in(folder.path()).unwrap();
    let metrics = std::fs::read_to_string(folder.path().join("metrics.csv")).unwrap();
    let columns: Vec<String> = trained.rows().remove(0).into_iter().map(|(name, _)| name).collect();
    assert_eq!(metrics.lines().next().unwrap(), columns.join(","));
    assert!(metrics.contains("score_first_x") && !metrics.contains("reward_first_x"));
}

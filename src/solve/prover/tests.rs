use super::search::Shortcuts;
use super::*;
use crate::game::{Board, CellSet};
use crate::random::Rng;
use crate::solve::oracle::prove;
use crate::solve::solver::solve;
use crate::testing::random_positions;

const PLENTY: u64 = 10_000_000;

fn board(name: &str) -> Board {
    name.parse().unwrap()
}

fn prover_with(shortcuts: Shortcuts, node_budget: u64) -> Prover<'static> {
    let mut prover = Prover::new(node_budget, Stop::never());
    prover.search.shortcuts = shortcuts;
    prover
}

/// Positions of careful games, which stay in the balance for longer than random ones.
fn tense_positions(board: Board) -> impl Iterator<Item = Position> {
    let mut rng = Rng::new(2);
    std::iter::successors(Some(Position::new(board)), move |position| {
        let game = MakerBreakerGame::of(position, position.turn());
        let best: CellSet = game.defences(position.free()).into_iter().take(4).collect();
        let next = position.play(best.choose(&mut rng));
        Some(if next.outcome().is_some() { Position::new(board) } else { next })
    })
}

#[test]
fn it_agrees_with_the_solver_and_its_winning_moves_win() {
    let other_rules =
        ["3x3-misere", "4x3-misere", "2x2k1-misere", "4x3-gravity", "4x4-gravity", "5x3-gravity"];
    for name in ["3x3", "4x3", "3x4", "2x2k1", "1x7k2", "5x3k3", "7x2k3", "5x3k4", "4x4k3"]
        .into_iter()
        .chain(other_rules)
    {
        let mut prover = Prover::new(PLENTY, Stop::never());
        for position in random_positions(board(name)).take(3000) {
            let Proven { value, winning_move, .. } = prover.prove(&position).unwrap();
            assert_eq!(value, solve(&position).unwrap(), "{position}");
            assert_eq!(winning_move.is_some(), value == Outcome::Win(position.turn()));
            assert!(winning_move.is_none_or(|cell| solve(&position.play(cell)).unwrap() == value));
        }
    }
}

#[test]
fn it_finds_the_published_values() {
    let draw = Some(Outcome::Draw);
    let win = Some(Outcome::Win(Mark::X));
    let draws = ["5x4k4", "5x5k4", "5x5k5", "6x6k5", "7x6k5", "7x7k5"].map(|name| (name, draw));
    // Those under gravity are from Tromp's table.
    let falling = [
        ("5x4k4-gravity", draw),
        ("5x5k4-gravity", draw),
        ("6x4k4-gravity", Some(Outcome::Win(Mark::O))),
    ];
    for (name, value) in draws.into_iter().chain([("6x5k4", win), ("6x6k4", win)]).chain(falling) {
        assert_eq!(
            Prover::new(PLENTY, Stop::never()).value(&Position::new(board(name))),
            value,
            "{name}"
        );
    }
}

#[test]
fn no_shortcut_changes_a_value() {
    let all = Shortcuts::default();
    let none =
        Shortcuts { table: true, potential: false, pairings: false, zones: false, threats: false };
    let variants = [
        Shortcuts { table: false, ..all },
        Shortcuts { potential: false, ..all },
        Shortcuts { pairings: false, ..all },
        Shortcuts { zones: false, ..all },
        Shortcuts { threats: false, ..all },
        none,
    ];
    for (name, most_free) in [("5x5k4", 15), ("6x6k4", 26), ("7x5k5", 18), ("5x4k3", 20)] {
        let positions =
            tense_positions(board(name)).filter(|position| position.free().len() <= most_free);
        let positions: Vec<_> = positions.take(150).collect();
        let mut full = prover_with(all, PLENTY);
        for shortcuts in variants {
            let mut plainer = prover_with(shortcuts, 3000);
            let known =
                positions.iter().filter_map(|position| Some((position, plainer.value(position)?)));
            let compared = known.inspect(|&(position, value)| {
                assert_eq!(full.value(position), Some(value), "{position}")
            });
            assert!(compared.count() > 60, "{name}");
        }
    }
}

#[test]
fn a_win_survives_the_spare_marks_that_its_zone_allows() {
    let mut search = ProofSearch::default();
    let mut rng = Rng::new(1);
    let mut checked = 0;
    let mut ask = |game: &MakerBreakerGame, reach| {
        search.allow(20_000);
        attack(&mut search, game, reach)
    };
    for position in tense_positions(board("6x6k4")).take(1500) {
        let game = MakerBreakerGame::of(&position, position.turn());
        let Some(Answer::Wins(_, zone)) = ask(&game, Reach::Threats { order: 2, moves: 6 }) else {
            continue;
        };
        let mut zone = zone;
        let mut worse = game.clone();
        for _ in 0..3 {
            let Some(outside) = (worse.free - zone.defences()).non_empty() else { break };
            let strongest: CellSet = worse.defences(outside).into_iter().take(2).collect();
            zone = zone.after_a_spare_mark(&game);
            worse = worse.defended(strongest.choose(&mut rng));
            let answer = ask(&worse, Reach::Everything);
            assert!(!matches!(answer, Some(Answer::Holds(_))), "{position}");
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn on_a_full_size_board_it_sees_threats_and_admits_the_rest() {
    let value = |moves| {
        Prover::new(3000, Stop::never()).value(&Position::parse(moves, Board::gomoku()).unwrap())
    };
    assert_eq!(value("f8 a1 g8 o1 h8 a15"), Some(Outcome::Win(Mark::X)));
    // Two open threes at once, which takes a threat that is no four.
    assert_eq!(value("f8 a1 g8 o1 h6 a15 h7 o15 h8"), Some(Outcome::Win(Mark::X)));
    assert_eq!(value("h8 h9"), None);
}

#[test]
fn with_no_time_it_takes_one_glance() {
    assert_eq!(prove(&Position::new(board("8x8k5")), Duration::ZERO), None);
    let fork = Position::parse("b3 a1 c3 f6", board("6x6k4")).unwrap();
    assert_eq!(prove(&fork, Duration::ZERO), Some(Outcome::Win(Mark::X)));
}

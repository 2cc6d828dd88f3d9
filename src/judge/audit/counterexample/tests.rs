use super::*;
use crate::game::{Cell, Graph};
use crate::judge::audit::exact::audit;
use crate::player::{Moves, Policy, RulePolicy};
use crate::random::Rng;
use crate::search::{Budget, Mcts};

fn hunted(player: &Player, board: &str, positions: u64) -> Hunt {
    Hunt::of(player, board.parse().unwrap(), HuntLimits::positions(positions, 7)).unwrap()
}

fn by_rules(rules: &str) -> Player {
    Player::new(rules, RulePolicy::parse(rules).unwrap())
}

fn assert_replays(player: &Player, board: &str, seat: Mark, line: &[Cell]) {
    let mut position = Position::new(board.parse().unwrap());
    for &cell in line {
        if position.turn() == seat {
            let thought = player.think(&position, Stop::never(), &mut Rng::new(7)).unwrap();
            assert!(thought.moves.cells().contains(cell), "{position}");
        }
        position = position.try_play(cell).unwrap();
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(seat.other())));
}

/// Perfect, but for one position in which it plays anywhere.
struct Lapse(Solver, Position);

impl Policy for Lapse {
    fn moves(&self, position: &Position) -> Moves {
        if *position == self.1 { Moves::uniform(position.legal()) } else { self.0.moves(position) }
    }
}

#[test]
fn its_verdicts_are_those_of_the_exact_audit() {
    let mut seen = rustc_hash::FxHashSet::default();
    for name in [
        "3x3",
        "4x3",
        "2x2k1",
        "1x1",
        "6x2k3",
        "3x3-misere",
        "4x3-misere",
        "1x1-misere",
        "4x3-gravity",
        "4x4-gravity",
        "3x3-renju",
        "5x2k3-exact",
    ] {
        let board = name.parse().unwrap();
        let solver = Solver::of(board).unwrap();
        let graph = Graph::of(board).unwrap();
        let lapses = graph.unfinished().step_by(graph.len() / 20 + 1);
        let lapses = lapses.map(|node| Player::new("lapse", Lapse(solver, graph.position(node))));
        let named = RulePolicy::named().map(|(name, rules)| Player::new(name, rules));
        for player in named.chain(lapses) {
            let exact = audit(player.policy().unwrap().as_ref(), board).unwrap();
            let hunt = hunted(&player, name, u64::MAX);
            assert_eq!(hunt.is_unbeatable(), Some(exact.is_unbeatable()));
            for seat in Mark::BOTH {
                let always_wins = solver.value(&Position::new(board)) == Outcome::Win(seat)
                    && exact.seat(seat).exploitability < 1e-12;
                let expected = match exact.seat(seat).losing_line {
                    Some(_) => Verdict::Loses,
                    None if always_wins => Verdict::Wins,
                    None => Verdict::Safe,
                };
                let SeatHunt { verdict, losing_line, .. } = hunt.seat(seat);
                assert_eq!(*verdict, expected, "{} as {seat} on {name}", player.name);
                losing_line.iter().for_each(|line| assert_replays(&player, name, seat, line));
                seen.insert(expected);
            }
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_losing_game_replays_move_for_move() {
    let search = std::sync::Arc::new(Mcts::with_playouts(true));
    let mcts = Player::engine("mcts", search, Budget::simulations(30), None);
    for (player, board) in [
        (by_rules("win,block,fork,block-fork,centre"), "5x5k4"),
        (by_rules("win,block,first"), "15x15"),
        (mcts, "6x6k4"),
    ] {
        let hunt = hunted(&player, board, u64::MAX);
        assert_eq!(hunt.seed, (player.name == "mcts").then_some(7));
        for seat in Mark::BOTH {
            assert_replays(&player, board, seat, hunt.seat(seat).losing_line.as_ref().unwrap());
            assert_eq!(hunt.seat(seat).lost_by_force, board == "6x6k4" && seat == Mark::O);
        }
    }
}

#[test]
fn an_unknown_verdict_never_claims_more_moves_than_the_shortest_loss_takes() {
    let board = "4x3".parse().unwrap();
    let mut claims = Vec::new();
    for player in ["win,block,centre", "win,block,fork,block-fork,first"].map(by_rules) {
        let exact = audit(player.policy().unwrap().as_ref(), board).unwrap();
        let shortest = exact.as_o.losing_line.unwrap().len().div_ceil(2);
        for positions in [0, 1, 5, 20, 60, 200] {
            let hunt = hunted(&player, "4x3", positions).as_o;
            assert!(hunt.positions <= positions);
            assert!(hunt.safe_for_moves.is_none_or(|moves| usize::from(moves) < shortest));
            claims.extend(hunt.safe_for_moves);
        }
    }
    assert!(claims.contains(&2), "{claims:?}");
}

use rustc_hash::FxHashMap;

use super::{ThreatResult, Vct};
use crate::game::{Board, Game, Outcome, Position};
use crate::random::Rng;
use crate::search::forced::Forced;
use crate::search::vcf::{NODE_BUDGET, forced};
use crate::stop::Stop;

fn search(vct: &mut Vct, position: &Position) -> ThreatResult {
    vct.search(position, 20_000, Stop::never()).result
}

/// Plays the win out against every legal reply, by the rules alone. It takes only the winner's moves
/// from the search.
fn holds(vct: &mut Vct, position: &Position, checked: &mut FxHashMap<Position, bool>) -> bool {
    let me = position.turn();
    if let Some(&known) = checked.get(position) {
        return known;
    } else if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(me);
    }
    let first = match forced(position, 1000 * NODE_BUDGET) {
        // Wins by fours have a test of their own.
        Some(Forced::Win(_)) => return true,
        _ if let ThreatResult::Win(win) = vct.search(position, 200_000, Stop::never()).result => {
            win.first
        }
        _ => return false,
    };
    let next = position.try_play(first).unwrap();
    let is_won = next.outcome() != Some(Outcome::Draw)
        && next.legal().iter().all(|reply| holds(vct, &next.play(reply), checked));
    checked.insert(*position, is_won);
    is_won
}

#[test]
fn its_wins_hold_against_every_reply_under_every_rule() {
    for name in ["9x9", "9x9-exact", "9x9-renju", "6x6k4-exact", "6x6k4-renju"] {
        let board = name.parse::<Board>().unwrap();
        let mut rng = Rng::new(1);
        let mut wins = 0;
        for moves in (0..400).map(|game| 3 + game % (board.area() / 4)) {
            let position = *Game::random_opening(board, moves, &mut rng).position();
            let mut vct = Vct::default();
            if forced(&position, NODE_BUDGET).is_none()
                && let ThreatResult::Win(_) = vct.search(&position, 500, Stop::never()).result
            {
                wins += 1;
                assert!(holds(&mut vct, &position, &mut FxHashMap::default()), "{name} {position}");
            }
        }
        assert!(wins > 15, "{wins} wins on {name}");
    }
}

#[test]
fn it_finds_a_win_by_threes_but_never_by_a_forbidden_one() {
    let result = |board: &str| {
        let position =
            Position::parse("f8 a1 g8 o1 h6 a15 h7 o15", board.parse().unwrap()).unwrap();
        let ThreatResult::Win(win) = search(&mut Vct::default(), &position) else { return None };
        Some(position.board().cell_name(win.first))
    };
    assert!(result("15x15").is_some());
    assert!(result("15x15-renju").is_none_or(|first| first != "h8"));
    let start = Position::parse("h8 h9", Board::gomoku()).unwrap();
    assert_eq!(search(&mut Vct::default(), &start), ThreatResult::Nothing);
}

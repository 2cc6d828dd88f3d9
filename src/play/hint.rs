//! Good moves for the person, and how sure that advice is.

use std::time::Duration;

use itertools::Itertools;

use crate::error::Result;
use crate::game::{Cell, CellSet, Outcome, Position};
use crate::model::built_in;
use crate::player::Thought;
use crate::random::Rng;
use crate::report::boards::{MOST_NAMED, one_of};
use crate::solve::MoveValues;
use crate::spec;
use crate::stop::Stop;

/// On a board that is too large to solve: the time for proofs, and the search where they fail.
const TIME: Duration = Duration::from_millis(800);
const SIMULATIONS: u32 = 50_000;

pub struct Hint {
    pub cells: CellSet,
    prospect: &'static str,
}

impl Hint {
    pub fn find(position: &Position, seed: u64, stop: &Stop) -> Result<Self> {
        if position.outcome().is_some() {
            return Ok(Self { cells: CellSet::EMPTY, prospect: "" });
        }
        let me = position.turn();
        let known = MoveValues::of(position, TIME, stop);
        let urgent = [me, me.other()]
            .into_iter()
            .find_map(|mark| (position.winning_cells(mark) & position.legal()).non_empty());
        let open = urgent.or(known.best().non_empty()).unwrap_or(known.advisable());
        let is_telling = !known.optimal().is_empty() && open.len() <= MOST_NAMED;
        let (cells, searched_value) =
            if is_telling { (open, None) } else { likeliest(position, open, seed, stop)? };
        let prospect = match known.value.or(searched_value).map(|value| value.score(me)) {
            Some(1) => "wins with best play",
            Some(0) if !known.optimal().is_empty() => "keeps the draw",
            Some(-1) => "is worth a try, but best play beats you now",
            _ if known.losing().len() > position.legal().len() / 2 => {
                "looks best to a quick search, but is not proven. Most other moves lose by force"
            }
            _ => "looks best to a quick search, but is not proven",
        };
        Ok(Self { cells, prospect })
    }

    pub fn text(&self, label: impl Fn(Cell) -> String) -> String {
        match self.cells.is_empty() {
            true => "The game is over.".to_owned(),
            false => format!("Hint: {} {}.", one_of(self.cells.iter().map(label)), self.prospect),
        }
    }
}

/// The one of these moves that the strongest built-in player likes best, and the position's value if
/// it has proven that.
fn likeliest(
    position: &Position,
    cells: CellSet,
    seed: u64,
    stop: &Stop,
) -> Result<(CellSet, Option<Outcome>)> {
    let adviser =
        spec::player(&built_in::strongest(position.board(), SIMULATIONS), position.board())?;
    let Thought { moves, reason } = adviser.think(position, stop, &mut Rng::new(seed))?;
    let value =
        reason.as_ref().and_then(|reason| reason.forecast.as_ref()?.outcome(position.turn()));
    let visits =
        reason.into_iter().flat_map(|reason| reason.visits).sorted_by_key(|&(_, visits)| visits);
    let mut liked = moves.cells().iter().chain(visits.rev().map(|(cell, _)| cell));
    Ok((liked.find(|&cell| cells.contains(cell)).map_or(cells, CellSet::from), value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_that_only_the_search_proves_is_called_a_win() {
        let board = "15x15-exact".parse().unwrap();
        let position = Position::parse("h8 a1 i8 a3 j9 a5 j10 o15", board).unwrap();
        let hint = Hint::find(&position, 1, Stop::never()).unwrap();
        assert_eq!((hint.cells.len(), hint.prospect), (1, "wins with best play"));
    }
}

//! The one move on which a game turned.

use super::{GameReview, Mistake, RecordedGame, TurningPoint};
use crate::error::Result;
use crate::game::{BySeat, Cell, Ending, Game, Mark, Outcome};
use crate::judge::audit::DEFAULT_BUDGET;
use crate::stop::Stop;

#[derive(Clone)]
pub enum Cause {
    Move(Mistake),
    /// Where too little is proven, the network's opinion.
    Turn(TurningPoint),
    /// The loser never had a chance against this seat.
    Forced(Mark),
    Unknown,
}

impl Cause {
    /// The costliest move of the loser, or of either side if nobody lost. Of equals it is the latest.
    pub(super) fn of(review: &GameReview) -> Self {
        let winner = review.result.and_then(Outcome::winner);
        let mistakes = || review.mistakes.iter().filter(|mistake| Some(mistake.seat) != winner);
        let turns = review.analysis.iter().flat_map(|analysis| &analysis.turning_points);
        let turns = turns.filter(|point| Some(point.seat) != winner).cloned().map(Self::Turn);
        let proven = mistakes().filter(|mistake| mistake.proven).cloned().map(Self::Move);
        let costliest = turns
            .chain(proven)
            .max_by(|a, b| a.cost().total_cmp(&b.cost()).then(a.number().cmp(&b.number())));

        let allows_a_win = |mistake: &&Mistake| mistake.scores == [None, Some(-1)];
        let suspect = || mistakes().rfind(allows_a_win).cloned().map(Self::Move);
        let is_played_out = review.complete && review.declared.is_none();
        let forced = winner.filter(|_| is_played_out).map(Self::Forced);
        costliest.or_else(suspect).or(forced).unwrap_or(Self::Unknown)
    }

    /// What a review with the usual budget finds. The `result` may be that of a resignation.
    pub fn find(game: Game, result: Option<Outcome>, stop: &Stop) -> Result<Self> {
        let ending = match (game.outcome(), result) {
            (Some(outcome), _) => Ending::Played(outcome),
            (None, Some(_)) => Ending::Declared { outcome: result, how: "by resignation" },
            (None, None) => Ending::Unfinished,
        };
        let names = BySeat::default();
        let recorded = RecordedGame { game, opener: Mark::X, names, ending, forbidden_move: None };
        Ok(Self::of(&GameReview::of(recorded, 0, DEFAULT_BUDGET, stop)?))
    }

    /// The move's place in the game, from 1.
    pub fn number(&self) -> Option<usize> {
        match self {
            Self::Move(Mistake { number, .. }) | Self::Turn(TurningPoint { number, .. }) => {
                Some(*number)
            }
            Self::Forced(_) | Self::Unknown => None,
        }
    }

    pub fn cell(&self) -> Option<Cell> {
        match self {
            Self::Move(Mistake { played, .. }) | Self::Turn(TurningPoint { played, .. }) => {
                Some(*played)
            }
            Self::Forced(_) | Self::Unknown => None,
        }
    }

    /// How much of its maker's probability of winning the move gave away.
    fn cost(&self) -> f64 {
        match self {
            Self::Move(Mistake { scores: [Some(before), Some(after)], .. }) => {
                f64::from(before - after) / 2.0
            }
            Self::Turn(point) => point.cost(),
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;
    use crate::judge::review::{GameAnalysis, WinProbability};

    fn game(board: Board, moves: &str) -> Game {
        board.parse_game(moves).unwrap()
    }

    #[test]
    fn a_win_thrown_away_outweighs_a_later_slip() {
        // X could win at once with move 5, and loses instead.
        let game = game(Board::default(), "1 4 2 5 9 6");
        let ending = Ending::Played(game.outcome().unwrap());
        let names = BySeat::default();
        let recorded = RecordedGame { game, opener: Mark::X, names, ending, forbidden_move: None };
        let mut review = GameReview::of(recorded, 0, DEFAULT_BUDGET, Stop::never()).unwrap();
        let [before, after] =
            [0.51, 0.3].map(|probability| WinProbability { probability, proven: false });
        let played = review.moves[0];
        let slip =
            TurningPoint { number: 7, seat: Mark::X, played, before, after, line: vec![played] };
        review.analysis =
            Some(GameAnalysis { probabilities: Vec::new(), turning_points: vec![slip] });
        assert_eq!(Cause::of(&review).number(), Some(5));
        review.mistakes.clear();
        assert_eq!(Cause::of(&review).number(), Some(7));
    }

    #[test]
    fn a_loss_is_called_forced_only_if_it_was() {
        let find = |game, result| Cause::find(game, result, Stop::never()).unwrap();
        let lost = find(game("3x3k2".parse().unwrap(), "5 1 2"), None);
        assert!(matches!(lost, Cause::Forced(Mark::X)));
        let resigned = find(game(Board::default(), "5 1"), Some(Outcome::Win(Mark::O)));
        assert!(matches!(resigned, Cause::Unknown));
    }
}

//! Judging the moves of games that were played.

use std::time::Duration;

use serde::Serialize;

use super::{Cause, GameAnalysis};
use crate::error::Result;
use crate::game::Ending;
use crate::game::{Board, BySeat, Cell, CellSet, Game, Mark, Outcome, Position};
use crate::judge::mistake::MistakeKind;
use crate::solve::{MoveValues, Oracle, Solver};
use crate::stop::Stop;

const MOST_DEFENCES: usize = 6;

/// A legal game of a log.
#[derive(Clone)]
pub struct RecordedGame {
    /// With the opener as X. All else is by the log's own marks.
    pub game: Game,
    pub opener: Mark,
    pub names: BySeat<String>,
    pub ending: Ending,
    /// The move after the legal ones, if that is what ended it.
    pub forbidden_move: Option<Cell>,
}

/// One game of a log, with its mistakes.
#[derive(Serialize)]
pub struct GameReview {
    pub line: u64,
    #[serde(skip)]
    pub board: Board,
    pub x: String,
    pub o: String,
    pub moves: Vec<Cell>,
    #[serde(serialize_with = "Outcome::serialize_word")]
    pub result: Option<Outcome>,
    /// How the game was decided, if that was before its end.
    pub declared: Option<&'static str>,
    pub forbidden_move: Option<Cell>,
    pub mistakes: Vec<Mistake>,
    pub opener: Mark,
    /// Whether no move is unproven.
    pub complete: bool,
    pub unproven_moves: usize,
    /// Where some are, and the board has a built-in network.
    pub analysis: Option<GameAnalysis>,
    /// The number of the move that is the [cause](Self::cause).
    pub turning_move: Option<usize>,
}

impl GameReview {
    /// The proofs and the analysis each take up to this `time`.
    pub fn of(recorded: RecordedGame, line: u64, time: Duration, stop: &Stop) -> Result<Self> {
        let RecordedGame { ref game, opener, names, ending, forbidden_move } = recorded;
        let Critique { mut mistakes, unproven_moves } = Critique::of(game, time, stop);
        stop.check()?;
        mistakes.iter_mut().for_each(|mistake| mistake.seat = mistake.seat.opened_by(opener));
        let [x, o] = names.0;
        let board = game.position().board();
        let moves = game.moves().to_vec();
        let result = ending.outcome();
        let declared = if let Ending::Declared { how, .. } = ending { Some(how) } else { None };
        let complete = unproven_moves == 0;
        let analysis = if complete { None } else { GameAnalysis::of(game, opener, time, stop)? };
        let is_idle = |number| analysis.as_ref().is_some_and(|found| found.proves_idle(number));
        mistakes.retain(|mistake| !(mistake.is_a_guess() && is_idle(mistake.number)));
        let review = Self {
            line,
            board,
            x,
            o,
            moves,
            result,
            declared,
            forbidden_move,
            mistakes,
            opener,
            complete,
            unproven_moves,
            analysis,
            turning_move: None,
        };
        Ok(Self { turning_move: review.cause().number(), ..review })
    }

    pub fn cause(&self) -> Cause {
        Cause::of(self)
    }
}

/// A wrong move in a game.
#[derive(Clone, Serialize)]
pub struct Mistake {
    /// Its place in the game, from 1.
    #[serde(rename = "move")]
    pub number: usize,
    pub seat: Mark,
    pub played: Cell,
    pub kind: MistakeKind,
    #[serde(serialize_with = "CellSet::serialize_list")]
    pub right: CellSet,
    /// Whether the move is known to have changed the result under best play.
    pub proven: bool,
    /// The mover's score under best play before and after the move, where it is known.
    #[serde(skip)]
    pub scores: [Option<i8>; 2],
}

/// One move of a game.
#[derive(Clone, Copy)]
struct Ply {
    /// From 1.
    number: usize,
    position: Position,
    played: Cell,
}

fn plies(game: &Game) -> impl Iterator<Item = Ply> {
    game.steps().zip(1..).map(|((position, played), number)| Ply { number, position, played })
}

impl Mistake {
    /// Whether it only may have been one.
    pub fn is_a_guess(&self) -> bool {
        MistakeKind::UNPROVEN.contains(&self.kind)
    }

    fn new(
        Ply { number, position, played }: Ply,
        kind: MistakeKind,
        right: CellSet,
        values: [Option<Outcome>; 2],
    ) -> Self {
        let seat = position.turn();
        let proven = matches!(values, [Some(before), Some(after)] if before != after);
        let scores = values.map(|value| Some(value?.score(seat)));
        Self { number, seat, played, kind, right, proven, scores }
    }

    /// A mistake that shows at once, whatever it did to the value.
    fn plain(ply: Ply, values: [Option<Outcome>; 2]) -> Option<Self> {
        let Ply { ref position, played, .. } = ply;
        let kind = MistakeKind::plain(position, played)?;
        let me = position.turn();
        let is_in_vain = values[0] == Some(Outcome::Win(me.other()));
        let right = match kind {
            _ if is_in_vain => CellSet::EMPTY,
            MistakeKind::MissedWin => position.winning_cells(me),
            _ => position.safe_moves(),
        };
        Some(Self::new(ply, kind, right, values))
    }
}

/// What is wrong with the legal moves of one game.
#[derive(Default)]
pub struct Critique {
    pub mistakes: Vec<Mistake>,
    /// The moves of which it is not known whether they kept the value.
    pub unproven_moves: usize,
}

impl Critique {
    /// Complete on a board that can be solved, and else what can be proven in the time.
    pub fn of(game: &Game, time: Duration, stop: &Stop) -> Self {
        let mut oracle = Oracle::for_board(game.position().board(), stop);
        oracle.deepen(time, |oracle| Self::by(oracle, game), Self::is_complete)
    }

    fn exact(solver: &Solver, game: &Game) -> Self {
        let mistake = |ply @ Ply { position, played, .. }| {
            let kind = MistakeKind::of(solver, &position, played)?;
            let values = [&position, &position.play(played)].map(|at| Some(solver.value(at)));
            let right = solver.optimal_cells(solver.graph().node(&position));
            Some(Mistake::new(ply, kind, right, values))
        };
        Self { mistakes: plies(game).filter_map(mistake).collect(), unproven_moves: 0 }
    }

    /// The mistakes that take no search to see.
    pub fn plain(game: &Game) -> Self {
        let mistake = |ply| Mistake::plain(ply, [None; 2]);
        let mistakes = plies(game).filter_map(mistake).collect();
        Self { mistakes, unproven_moves: game.moves().len() }
    }

    /// What the oracle finds with its present node budget. It works back from the end, because what it
    /// learns of later positions settles earlier ones.
    pub fn by(oracle: &mut Oracle<'_>, game: &Game) -> Self {
        if let Oracle::Solver(solver) = oracle {
            return Self::exact(solver, game);
        }
        let mut critique = Self::default();
        let mut after = oracle.value(game.position());
        for ply in plies(game).collect::<Vec<_>>().into_iter().rev() {
            let (before, mistake) = judge_move(oracle, ply, after);
            critique.unproven_moves += usize::from(before.is_none() || after.is_none());
            let plain = Mistake::plain(ply, [before, after]);
            critique.mistakes.extend(match (plain, mistake) {
                // Of several moves that do not lose at once, only those proven to hold are right.
                (Some(plain), Some(proven))
                    if proven.proven && plain.kind != MistakeKind::MissedWin =>
                {
                    Some(proven)
                }
                (plain, mistake) => plain.or(mistake),
            });
            after = before;
        }
        critique.mistakes.reverse();
        critique
    }

    pub fn is_complete(&self) -> bool {
        self.unproven_moves == 0
    }

    /// The move from which the loser never recovered. `None` if it was lost from the start.
    pub fn losing_move(self, loser: Mark) -> Option<Mistake> {
        let lost_it = |&Mistake { seat, scores: [before, after], .. }: &Mistake| {
            seat == loser && after == Some(-1) && before != after
        };
        self.mistakes.into_iter().rfind(lost_it)
    }
}

/// The value before a move, given the one `after` it, and the mistake that the move is or may be.
fn judge_move(
    oracle: &mut Oracle<'_>,
    ply: Ply,
    after: Option<Outcome>,
) -> (Option<Outcome>, Option<Mistake>) {
    let Ply { ref position, played, .. } = ply;
    let [won, lost] =
        [position.turn(), position.turn().other()].map(|mark| Some(Outcome::Win(mark)));
    if after == won {
        return (won, None);
    }
    let proven = oracle.prove(position);
    let mut before = proven.map(|proven| proven.value);
    let mut right: CellSet = proven.and_then(|proven| proven.winning_move).into_iter().collect();
    if right.is_empty() && after == lost && before != lost {
        let known = MoveValues::by(oracle, position);
        // A mistake counts as proven only together with a better move.
        before = known.value.filter(|_| !known.optimal().is_empty());
        right = known.advisable() - played.into();
    }
    // With no other move left to try, the game was lost already.
    let before = if after == lost && right.is_empty() { lost } else { before };
    let kind = match (before, after) {
        _ if before == after || right.is_empty() || right.contains(played) => {
            return (before, None);
        }
        (None, _) => {
            // So many are left only because they were hardly searched.
            right = if right.len() > MOST_DEFENCES { CellSet::EMPTY } else { right };
            MistakeKind::AllowedForcedWin
        }
        (_, None) => MistakeKind::MissedForcedWin,
        _ => MistakeKind::of_change(position, played, |position| oracle.value(position)),
    };
    (before, Some(Mistake::new(ply, kind, right, [before, after])))
}

/// The move with which `loser` lost a game, as far as a short and repeatable search can tell.
pub fn losing_move(board: Board, moves: &[Cell], loser: Mark) -> Option<Mistake> {
    let game = Game::from_moves(board, moves).ok()?;
    Critique::by(&mut Oracle::for_board(board, Stop::never()), &game).losing_move(loser)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;
    use crate::solve::Prover;

    #[test]
    fn proofs_find_the_mistakes_that_the_solver_finds() {
        let board = "4x3".parse().unwrap();
        let stop = Stop::never();
        let mut rng = Rng::new(1);
        let mut oracle = Oracle::Prover(Prover::new(100_000, stop).into());
        for _ in 0..300 {
            let mut game = Game::new(board);
            game.play_out(|position| Ok(position.random_move(&mut rng))).unwrap();
            let exact = Critique::of(&game, Duration::ZERO, stop);
            let proven = Critique::by(&mut oracle, &game);
            assert!(proven.is_complete());
            let proven: Vec<_> = proven.mistakes.iter().filter(|mistake| mistake.proven).collect();
            assert_eq!(proven.len(), exact.mistakes.len());
            for (proven, exact) in proven.into_iter().zip(exact.mistakes) {
                let gist = |mistake: &Mistake| (mistake.number, mistake.kind, mistake.scores);
                assert_eq!(gist(proven), gist(&exact));
                assert!(!proven.right.is_empty() && (proven.right - exact.right).is_empty());
            }
        }
    }
}

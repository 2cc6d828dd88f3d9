//! A match that goes on only until it has shown which player is stronger.

use rand::RngExt;
use serde::Serialize;

use super::sampling::Sampler;
use super::tournament::Tournament;
use crate::error::Result;
use crate::game::{Board, BySeat, Game, Mark};
use crate::judge::tabular_policy::OnFault;
use crate::progress;
use crate::random::stream;
use crate::stats::{Conclusion, SequentialTest};

/// The test is made after each round of so many openings, so the number of threads cannot change it.
const OPENINGS_PER_ROUND: usize = 8;

/// Its results are for the `player`.
#[derive(Serialize)]
pub struct SequentialMatch {
    pub board: Board,
    pub player: String,
    pub opponent: String,
    pub conclusion: Conclusion,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    #[serde(flatten)]
    pub test: SequentialTest,
}

impl SequentialMatch {
    /// The tournament's first two players meet in each of its openings once in each seat. No opening is
    /// used again, since a game that repeats is no new evidence.
    pub fn play(tournament: &Tournament<'_>, margin: f64) -> Result<Self> {
        let bar = progress::bar("Playing", None);
        let mut test = SequentialTest::new(margin);
        let mut counts = [0; 3];
        for (round, openings) in tournament.openings.chunks(OPENINGS_PER_ROUND).enumerate() {
            let as_x = scores_in(tournament, Mark::X, openings, round)?;
            let as_o = scores_in(tournament, Mark::O, openings, round)?;
            for pair in as_x.into_iter().zip(as_o).map(<[i8; 2]>::from) {
                test.add(pair);
                for score in pair {
                    counts[(1 - score) as usize] += 1;
                }
            }
            if test.conclusion() != Conclusion::Undecided {
                break;
            }
            let [wins, draws, losses] = counts;
            bar.set_message(format!("{wins} wins, {draws} draws, {losses} losses"));
        }
        let [wins, draws, losses] = counts;
        Ok(Self {
            board: tournament.board,
            player: tournament.players[0].name.clone(),
            opponent: tournament.players[1].name.clone(),
            conclusion: test.conclusion(),
            wins,
            draws,
            losses,
            test,
        })
    }
}

/// The first player's score in this `seat` from each of the `openings`.
fn scores_in(
    tournament: &Tournament<'_>,
    seat: Mark,
    openings: &[Game],
    round: usize,
) -> Result<Vec<i8>> {
    let Tournament { players, board, seed, stop, .. } = *tournament;
    let seed = stream(seed, 2 * round as u64 + seat as u64).random();
    let sampler = Sampler::new(board, openings.len() as u64, seed, stop);
    let sampler = Sampler { on_fault: OnFault::Forfeit, openings, ..sampler };
    let mut scores = Vec::new();
    sampler.play(BySeat::with(seat, &players[0], &players[1]), &mut |played| {
        scores.push(played.outcome.score(seat));
        Ok(())
    })?;
    Ok(scores)
}

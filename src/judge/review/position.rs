//! What players would do in a position, beside what is true.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::Appraisal;
use crate::error::Result;
use crate::game::{Board, Cell, CellSet, Mark, Outcome, Position};
use crate::player::{Forecast, Moves, Player, Reason, Thought};
use crate::random::Rng;
use crate::stop::Stop;

#[derive(Serialize)]
pub struct Explanation {
    pub position: Position,
    pub board: Board,
    /// Who moved first. All marks here are as the user wrote them.
    pub opener: Mark,
    /// Missing if the game is over.
    pub turn: Option<Mark>,
    #[serde(serialize_with = "Outcome::serialize_word")]
    pub result: Option<Outcome>,
    /// Missing unless it is proven.
    #[serde(serialize_with = "Outcome::serialize_word")]
    pub best_play: Option<Outcome>,
    /// The mover's score under best play after each move. Missing unless all are proven.
    pub true_values: Option<CellValues>,
    /// Those that are.
    pub proven_values: CellValues,
    /// The mover's probability of winning after each of the other moves, by a search.
    pub estimates: CellValues,
    /// The move that came next, if the position is from a game.
    pub played: Option<Cell>,
    #[serde(skip)]
    pub appraisal: Appraisal,
    /// On a small board: for each move that wins or loses, the moves that the winner then needs, counting this one.
    pub moves_to_win: BTreeMap<Cell, u16>,
    /// If one side is proven to win, moves that lead to the end.
    pub winning_line: Option<Vec<Cell>>,
    pub players: Vec<Opinion>,
}

/// One player's choice, and what it can say for it.
#[derive(Serialize)]
pub struct Opinion {
    pub player: String,
    pub moves: Moves,
    pub optimal: Option<bool>,
    /// Those of its moves that change the game's value.
    #[serde(skip)]
    pub mistakes: CellSet,
    /// Those that are proven to lose.
    #[serde(skip)]
    pub losing: CellSet,
    pub reason: Option<String>,
    pub values: Option<CellValues>,
    pub averages: Option<CellValues>,
    pub visits: BTreeMap<Cell, u32>,
    pub beads: BTreeMap<Cell, u32>,
    #[serde(rename = "chances")]
    pub probabilities: CellValues,
    /// A search's principal variation.
    pub line: Vec<Cell>,
    /// The mover's probability of winning by that search, and whether it is proven.
    #[serde(rename = "win_chance")]
    pub win_probability: Option<f64>,
    #[serde(rename = "win_chance_proven")]
    pub win_probability_proven: bool,
    #[serde(skip)]
    outcome: Option<Outcome>,
}

pub type CellValues = BTreeMap<Cell, f64>;

impl Explanation {
    /// `position` has the opener as X, as every player expects.
    pub(in crate::judge) fn of(
        position: Position,
        opener: Mark,
        players: &[Player],
        seed: u64,
        time: Duration,
        stop: &Stop,
    ) -> Result<Self> {
        let board = position.board();
        let turn = position.outcome().is_none().then_some(position.turn());
        let appraisal = Appraisal::of(position, time, stop)?;
        let known = &appraisal.known;
        let scores =
            known.after.iter().map(|(&cell, after)| (cell, after.score(position.turn()).into()));
        let proven_values: CellValues = scores.collect();
        let opinion = |player: &Player| {
            let Thought { moves, reason } =
                player.on_every_core().think(&position, stop, &mut Rng::new(seed))?;
            let mistakes = moves.cells() & known.mistakes();
            let losing = moves.cells() & known.losing();
            let is_optimal = (moves.cells() - known.optimal()).is_empty();
            let has_reason = reason.is_some();
            let Reason { text, values, averages, visits, beads, probabilities, forecast, .. } =
                reason.unwrap_or_default();
            Ok(Opinion {
                player: player.name.clone(),
                moves,
                optimal: (is_optimal || !mistakes.is_empty()).then_some(is_optimal),
                mistakes,
                losing,
                reason: has_reason.then_some(text),
                values: has_reason.then(|| BTreeMap::from_iter(values)),
                averages: has_reason.then(|| BTreeMap::from_iter(averages)),
                visits: BTreeMap::from_iter(visits),
                beads: BTreeMap::from_iter(beads),
                probabilities: BTreeMap::from_iter(probabilities),
                win_probability: forecast.as_ref().map(Forecast::probability),
                win_probability_proven: forecast
                    .as_ref()
                    .is_some_and(|forecast| forecast.is_proven),
                outcome: forecast.as_ref().and_then(|forecast| forecast.outcome(position.turn())),
                line: forecast.map(|forecast| forecast.line).unwrap_or_default(),
            })
        };
        let asked = if turn.is_some() { players } else { &[] };
        let players: Vec<Opinion> = asked.iter().map(opinion).collect::<Result<_>>()?;
        // Our searches prove soundly, and may see further than the oracle.
        let value = known.value.or_else(|| players.iter().find_map(|opinion| opinion.outcome));
        let ends_in_the_win = |line: &Vec<Cell>| {
            let end = line.iter().fold(position, |at, &cell| at.play(cell)).outcome();
            !line.is_empty() && end == value && value.is_some_and(|value| value.winner().is_some())
        };
        let proven_lines =
            players.iter().filter(|one| one.win_probability_proven).map(|one| one.line.clone());
        let winning_line = known
            .line
            .clone()
            .into_iter()
            .chain(proven_lines)
            .filter(ends_in_the_win)
            .min_by_key(Vec::len);
        Ok(Self {
            position: position.opened_by(opener),
            board,
            opener,
            turn: turn.map(|turn| turn.opened_by(opener)),
            result: position.opened_by(opener).outcome(),
            best_play: value.map(|value| value.opened_by(opener)),
            true_values: known.is_complete().then(|| proven_values.clone()),
            proven_values,
            moves_to_win: known.moves_to_win(),
            winning_line,
            players,
            estimates: appraisal
                .estimates
                .iter()
                .map(|(&cell, value)| (cell, value.probability()))
                .collect(),
            played: None,
            appraisal,
        })
    }
}

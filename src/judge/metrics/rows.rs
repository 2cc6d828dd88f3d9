//! Evaluations as rows of named numbers, which is how `metrics.csv` and checkpoints hold them.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::evaluation::{Evaluation, Metric, Reward, Score};
use crate::game::Mark;
use crate::judge::compare::Rating;
use crate::wording::in_full;

const GAMES: &str = "games";
const UNBEATABLE: &str = "unbeatable";
const LOSS: &str = "loss";
const POSITIONS_SEEN: &str = "positions_seen";
const UPDATES: &str = "updates";
const SELF_PLAY_SCORE: &str = "self_play_score";
const UNKNOWN_SHARE: &str = "unknown_share";
const SAMPLED_POSITIONS: &str = "sampled_positions";
const SIMULATIONS: &str = "simulations";
/// It stands before the name of each figure that was measured with search.
const SEARCH: &str = "search_";
const REWARD: &str = "reward";
const RATING: [&str; 2] = ["rating", "rating_margin"];
const RESULTS: [&str; 4] = ["score", "wins", "draws", "losses"];
const INTERVAL: [&str; 2] = ["low", "high"];
const YARDSTICKS: [&str; 2] = ["perfect", "ceiling"];

/// A figure that was not measured is `None`, and an empty cell in the file.
#[derive(Default, Serialize, Deserialize)]
pub struct MetricsTable {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Option<f64>>>,
}

pub fn column_of(metric: &Metric) -> String {
    match metric {
        Metric::OptimalShare => "optimal_share".to_owned(),
        Metric::WorstCaseLoss(seat) => format!("worst_case_loss_{}", seat.letter()),
        Metric::Score(rival, seat) => versus(RESULTS[0], rival, *seat),
        Metric::Loss => LOSS.to_owned(),
    }
}

fn versus(figure: &str, rival: &str, seat: Mark) -> String {
    format!("{figure}_{rival}_{}", seat.letter())
}

/// An evaluation's figures, each under the name of its column.
fn figures(evaluation: &Evaluation) -> Vec<(String, Option<f64>)> {
    let named = |name: &str, value| (name.to_owned(), value);
    let mut figures = vec![named(GAMES, Some(evaluation.games as f64))];
    figures.extend(
        Metric::all(std::iter::empty()).map(|metric| (column_of(&metric), metric.of(evaluation))),
    );
    figures.push(named(UNBEATABLE, evaluation.unbeatable.map(f64::from)));
    figures.push(named("exact", Some(evaluation.is_exact().into())));
    figures.extend(evaluation.scores.iter().flat_map(score_figures));
    figures.push(named(LOSS, evaluation.loss));
    figures.push(named(POSITIONS_SEEN, evaluation.positions_seen.map(|count| count as f64)));
    figures.push(named(UPDATES, evaluation.updates.map(|count| count as f64)));
    figures.push(named(SELF_PLAY_SCORE, evaluation.self_play_score));
    for Reward { opponent, seat, mean } in &evaluation.rewards {
        figures.push((versus(REWARD, opponent, *seat), *mean));
    }
    let rating = evaluation.rating.into_iter().flat_map(|rating| [rating.elo, rating.margin]);
    figures.extend(RATING.into_iter().zip(rating).map(|(name, value)| named(name, Some(value))));
    figures.extend(sample_figures(evaluation));
    if let Some(searching) = &evaluation.searching {
        let mut own = vec![
            named(SIMULATIONS, searching.simulations.map(f64::from)),
            (column_of(&Metric::OptimalShare), searching.optimal_share),
        ];
        own.extend(sample_figures(searching));
        own.extend(searching.scores.iter().flat_map(score_figures));
        figures.extend(own.into_iter().map(|(name, value)| (format!("{SEARCH}{name}"), value)));
    }
    figures
}

fn score_figures(score: &Score) -> impl Iterator<Item = (String, Option<f64>)> {
    let results = RESULTS.iter().zip([score.score, score.wins, score.draws, score.losses]);
    let interval = INTERVAL.iter().zip(score.interval.into_iter().flatten());
    let yardsticks = YARDSTICKS.iter().zip(score.perfect.into_iter().chain(score.ceiling));
    let all = results.chain(interval).chain(yardsticks);
    all.map(|(name, value)| (versus(name, &score.rival, score.seat), Some(value)))
}

/// What goes with an optimal share that is sampled.
fn sample_figures(evaluation: &Evaluation) -> impl Iterator<Item = (String, Option<f64>)> {
    let size = evaluation.sampled_positions.map(|count| count as f64);
    let figures = [(UNKNOWN_SHARE, evaluation.unknown_share), (SAMPLED_POSITIONS, size)];
    figures.into_iter().filter_map(|(name, value)| Some((name.to_owned(), Some(value?))))
}

/// The figures that a policy and a search both have. `get` gives the value in a column.
fn read_play(get: impl Fn(&str) -> Option<f64>, rivals: &[&str]) -> Evaluation {
    let score = |(&rival, seat): (&&str, Mark)| {
        let get = |figure| get(&versus(figure, rival, seat));
        let [score, wins, draws, losses] = RESULTS.map(get);
        let [low, high] = INTERVAL.map(get);
        let [perfect, ceiling] = YARDSTICKS.map(get);
        Some(Score {
            rival: rival.to_owned(),
            seat,
            score: score?,
            wins: wins?,
            draws: draws?,
            losses: losses?,
            interval: low.zip(high).map(Into::into),
            perfect,
            ceiling,
        })
    };
    Evaluation {
        optimal_share: get(&column_of(&Metric::OptimalShare)),
        unknown_share: get(UNKNOWN_SHARE),
        sampled_positions: get(SAMPLED_POSITIONS).map(|count| count as u64),
        scores: rivals.iter().cartesian_product(Mark::BOTH).filter_map(score).collect(),
        simulations: get(SIMULATIONS).map(|count| count as u32),
        ..Evaluation::default()
    }
}

impl MetricsTable {
    /// The columns are those of all evaluations, in order of appearance.
    pub fn of(metrics: &[Evaluation]) -> Self {
        let rows: Vec<_> = metrics.iter().map(figures).collect();
        let columns: Vec<String> =
            rows.iter().flatten().map(|(name, _)| name).unique().cloned().collect();
        let in_order = |row: Vec<(String, Option<f64>)>| {
            let row: FxHashMap<_, _> = row.into_iter().collect();
            columns.iter().map(|name| *row.get(name)?).collect()
        };
        Self { rows: rows.into_iter().map(in_order).collect(), columns }
    }

    /// The evaluations of a run with these opponents, which was scored against these rivals.
    pub fn evaluations(&self, opponents: &[&str], rivals: &[&str]) -> Vec<Evaluation> {
        let evaluation = |row: &Vec<Option<f64>>| {
            let row: FxHashMap<&str, _> =
                self.columns.iter().map(String::as_str).zip(row).collect();
            let get = |name: &str| **row.get(name)?;
            let reward = |(&opponent, seat): (&&str, Mark)| Reward {
                opponent: opponent.to_owned(),
                seat,
                mean: get(&versus(REWARD, opponent, seat)),
            };
            let [elo, margin] = RATING.map(get);
            let searching = read_play(|name| get(&format!("{SEARCH}{name}")), rivals);
            Evaluation {
                rating: elo.zip(margin).map(|(elo, margin)| Rating { elo, margin }),
                self_play_score: get(SELF_PLAY_SCORE),
                rewards: opponents.iter().cartesian_product(Mark::BOTH).map(reward).collect(),
                games: get(GAMES).unwrap_or_default() as u64,
                worst_case_loss_x: get(&column_of(&Metric::WorstCaseLoss(Mark::X))),
                worst_case_loss_o: get(&column_of(&Metric::WorstCaseLoss(Mark::O))),
                unbeatable: get(UNBEATABLE).map(|flag| flag == 1.0),
                loss: get(LOSS),
                positions_seen: get(POSITIONS_SEEN).map(|count| count as u64),
                updates: get(UPDATES).map(|count| count as u64),
                searching: searching.simulations.is_some().then(|| Box::new(searching)),
                ..read_play(get, rivals)
            }
        };
        self.rows.iter().map(evaluation).collect()
    }

    pub fn rows_as_text(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|row| row.iter().copied().map(in_full).collect())
    }

    /// Each column's name, and its value in the last row.
    pub fn last_row(self) -> Vec<(String, Option<f64>)> {
        let last = self.rows.into_iter().next_back().unwrap_or_default();
        self.columns.into_iter().zip(last).collect()
    }
}

impl Evaluation {
    /// Its row of `metrics.csv`: each figure that was measured, under its column's name.
    pub fn row(&self) -> Vec<(String, f64)> {
        let MetricsTable { columns, rows } = MetricsTable::of(std::slice::from_ref(self));
        columns
            .into_iter()
            .zip(rows.concat())
            .filter_map(|(column, figure)| Some((column, figure?)))
            .collect()
    }
}

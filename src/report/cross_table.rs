//! A comparison as a cross table, a ranking and a heat map.

use itertools::Itertools;

use super::plot::{Body, Figure, Grid, Tile};
use super::text::{percent, signed, table};
use crate::game::Board;
use crate::judge::matches::{Comparison, Match, Standing};
use crate::wording::count;

/// Matches arranged by their players.
pub struct CrossTable<'a> {
    matches: &'a [Match],
    /// In order of appearance.
    players: Vec<&'a str>,
}

impl<'a> CrossTable<'a> {
    pub fn new(matches: &'a [Match]) -> Self {
        let mut players: Vec<_> = matches.iter().map(|found| found.x.as_str()).unique().collect();
        // Those who play themselves go last, which keeps an experiment's arms together at the top.
        let is_mirrored =
            |name: &&str| matches.iter().any(|found| found.x == *name && found.o == *name);
        players.sort_by_key(is_mirrored);
        Self { matches, players }
    }

    /// The header and rows of a table with X down the side and O along the top.
    pub fn cells(&self, describe: impl Fn(&Match) -> String) -> (Vec<String>, Vec<Vec<String>>) {
        let header = ["X \\ O"].iter().chain(&self.players).map(|&name| name.to_owned()).collect();
        let row = |&x: &&str| {
            let cells =
                self.players.iter().map(|o| self.find(x, o).map_or(String::new(), &describe));
            std::iter::once(x.to_owned()).chain(cells).collect()
        };
        (header, self.players.iter().map(row).collect())
    }

    /// Wins, draws and losses: as a second cross table, or with their intervals if any are sampled.
    fn details(&self) -> String {
        if self.is_exact() {
            let (header, rows) = self.cells(|found| {
                [found.chances.x_wins, found.chances.draws, found.chances.o_wins]
                    .map(percent)
                    .join("\n")
            });
            let rows = rows.into_iter().map(|mut row| {
                row.insert(1, "X wins\ndraws\nO wins".to_owned());
                row
            });
            let header = [&header[..1], &[String::new()], &header[1..]].concat();
            return format!("\nChances\n{}\n", table(&header, rows, 2));
        }
        let row = |found: &Match| {
            let mut row = vec![found.x.clone(), found.o.clone()];
            let shares = [found.chances.x_wins, found.chances.draws, found.chances.o_wins];
            match &found.sampling {
                None => row.extend(
                    shares.map(percent).into_iter().chain(["exact".to_owned(), String::new()]),
                ),
                Some(sampling) => {
                    let intervals = [
                        sampling.x_wins_interval,
                        sampling.draws_interval,
                        sampling.o_wins_interval,
                    ];
                    let describe = |(share, [low, high]): (f64, [f64; 2])| {
                        format!("{} ({:.1}–{:.1})", percent(share), 100.0 * low, 100.0 * high)
                    };
                    row.extend(shares.into_iter().zip(intervals).map(describe));
                    row.extend([sampling.games, sampling.distinct_games].map(count));
                }
            }
            row
        };
        let header = ["X", "O", "X wins", "draws", "O wins", "games", "distinct"];
        format!(
            "\nChances, with 95% intervals\n{}\n",
            table(&header, self.matches.iter().map(row), 2)
        )
    }

    pub fn heat_map(&self, board: Board) -> Figure {
        let tile = |found: &Match| Tile {
            value: found.x_score(),
            note: if found.exact { "" } else { "sampled" }.to_owned(),
        };
        let row = |x| self.players.iter().map(|o| self.find(x, o).map(tile)).collect();
        let names: Vec<String> = self.players.iter().map(|&name| name.to_owned()).collect();
        let grid = Grid {
            title: "X down the side, O along the top".to_owned(),
            tiles: self.players.iter().map(|x| row(x)).collect(),
            rows: names.clone(),
            columns: names,
        };
        let how = if self.is_exact() { "exact" } else { "exact unless marked as sampled" };
        Figure {
            title: format!("X's score on {board}"),
            note: format!("Chance of a win less chance of a loss, {how}"),
            body: Body::Grids(vec![grid]),
        }
    }

    fn is_exact(&self) -> bool {
        self.matches.iter().all(|found| found.exact)
    }

    fn method(&self) -> &'static str {
        if self.is_exact() { "exact" } else { "sampled where marked ~, with 95% intervals" }
    }

    fn find(&self, x: &str, o: &str) -> Option<&'a Match> {
        self.matches.iter().find(|found| found.x == x && found.o == o)
    }
}

/// Everything that the terminal shows.
pub fn text(Comparison { board, matches, ranking }: &Comparison) -> String {
    let cross_table = CrossTable::new(matches);
    let (header, rows) = cross_table.cells(|found| score_text(found, '\n'));
    let (method, scores) = (cross_table.method(), table(&header, rows, 1));
    let mut text = format!(
        "X's score on {board} (wins less losses), {method}\n{scores}\n{}",
        cross_table.details()
    );
    if !ranking.is_empty() {
        let row = |(standing, rank): (&Standing, usize)| {
            let scores =
                [standing.score, standing.as_x, standing.as_o].map(|score| signed(score, 3));
            [rank.to_string(), standing.player.clone()].into_iter().chain(scores).collect()
        };
        let rows =
            table(&["", "player", "score", "as X", "as O"], ranking.iter().zip(1..).map(row), 2);
        text += &format!("\nRanking by mean score against the others\n{rows}");
    }
    text.trim_end().to_owned()
}

/// X's score. A sampled one is marked, and followed by `separator` and its interval.
pub fn score_text(found: &Match, separator: char) -> String {
    let score = signed(found.x_score(), 3);
    let Some(sampling) = &found.sampling else { return score };
    let [low, high] = sampling.x_score_interval.map(|end| signed(end, 2));
    format!("{score}~{separator}({low}, {high})")
}

//! A comparison as a cross table and a ranking.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::text::{percent, shortened, signed, table};
use crate::judge::compare::{Comparison, Duel, Match, Standing};
use crate::wording::count;

/// No table is wider than this.
const PAGE_WIDTH: usize = 100;
const LONGEST_NAME: usize = 36;

/// Matches arranged by their players.
pub struct CrossTable<'a> {
    matches: FxHashMap<[&'a str; 2], &'a Match>,
    pub players: Vec<&'a str>,
}

impl<'a> CrossTable<'a> {
    /// All the players, in order of appearance.
    pub fn new(matches: &'a [Match]) -> Self {
        Self::among(matches.iter().map(|matchup| matchup.x.as_str()).unique().collect(), matches)
    }

    pub fn among(players: Vec<&'a str>, matches: &'a [Match]) -> Self {
        let matches =
            matches.iter().rev().map(|matchup| ([matchup.x.as_str(), matchup.o.as_str()], matchup));
        Self { matches: matches.collect(), players }
    }

    /// The header and rows of a table with X down the side and O along the top. If the names do
    /// not fit along the top, the players are numbered.
    pub fn cells(&self, describe: impl Fn(&Match) -> String) -> (Vec<String>, Vec<Vec<String>>) {
        let heading = |(index, name): (usize, &&str)| {
            if self.is_numbered() { (index + 1).to_string() } else { name.to_string() }
        };
        let header = std::iter::once("X \\ O".to_owned())
            .chain(self.players.iter().enumerate().map(heading));
        let row = |(index, &x): (usize, &&str)| {
            let label = if self.is_numbered() {
                format!("{} {}", index + 1, shortened(x, LONGEST_NAME))
            } else {
                x.to_owned()
            };
            let cells =
                self.players.iter().map(|o| self.find(x, o).map_or(String::new(), &describe));
            std::iter::once(label).chain(cells).collect()
        };
        (header.collect(), self.players.iter().enumerate().map(row).collect())
    }

    /// Wins, draws and losses: as a second cross table, or with their intervals if any are sampled.
    fn details(&self, matches: &[Match]) -> String {
        let shares = |matchup: &Match| {
            [matchup.chances.x_wins, matchup.chances.draws, matchup.chances.o_wins]
        };
        if self.is_exact() {
            let (mut header, mut rows) =
                self.cells(|matchup| shares(matchup).map(percent).join("\n"));
            header.insert(1, String::new());
            rows.iter_mut().for_each(|row| row.insert(1, "X wins\ndraws\nO wins".to_owned()));
            return format!("Chances\n{}", in_bands(&header, &rows, 2));
        }
        let is_long = self.players.iter().any(|name| name.chars().count() > 8);
        let row = |matchup: &Match| {
            let number = |name: &String| {
                self.players
                    .iter()
                    .position(|other| other == name)
                    .map(|index| (index + 1).to_string())
            };
            let mut row = [&matchup.x, &matchup.o]
                .map(|name| number(name).filter(|_| self.is_numbered()).unwrap_or(name.clone()))
                .to_vec();
            let Some(sampling) = &matchup.sampling else {
                row.extend(
                    shares(matchup)
                        .map(percent)
                        .into_iter()
                        .chain(["exact".to_owned(), String::new()]),
                );
                return row;
            };
            let intervals =
                [sampling.x_wins_interval, sampling.draws_interval, sampling.o_wins_interval];
            let gap = if is_long && !self.is_numbered() { '\n' } else { ' ' };
            let describe = |(share, [low, high]): (f64, [f64; 2])| {
                format!("{}{gap}({:.1}–{:.1})", percent(share), 100.0 * low, 100.0 * high)
            };
            row.extend(shares(matchup).into_iter().zip(intervals).map(describe));
            row.extend([sampling.games, sampling.distinct_games].map(count));
            row
        };
        let header = ["X", "O", "X wins", "draws", "O wins", "games", "distinct"];
        format!(
            "Chances, with Wilson 95% intervals\n{}",
            table(&header, matches.iter().map(row), 2)
        )
    }

    fn is_numbered(&self) -> bool {
        let widths = || self.players.iter().map(|name| name.chars().count().max(6) + 3);
        widths().any(|width| width > 20)
            || widths().chain(widths().max()).sum::<usize>() > PAGE_WIDTH - 10
    }

    pub fn is_exact(&self) -> bool {
        self.matches.values().all(|matchup| matchup.exact)
    }

    pub fn find(&self, x: &str, o: &str) -> Option<&'a Match> {
        self.matches.get(&[x, o]).copied()
    }
}

/// Everything that the terminal shows.
pub fn text(Comparison { board, matches, ranking, duels }: &Comparison) -> String {
    let cross_table = CrossTable::new(matches);
    let (header, rows) = cross_table.cells(|matchup| score_text(matchup, '\n'));
    let method = if cross_table.is_exact() {
        "exact"
    } else {
        "sampled where marked ~, with adjusted Wald 95% intervals"
    };
    let scores = format!(
        "X's score on {board} (wins less losses), {method}\n{}",
        in_bands(&header, &rows, 1)
    );
    let row = |(standing, rank): (&Standing, usize)| {
        let scores = [standing.score, standing.as_x, standing.as_o].map(|score| signed(score, 3));
        [rank.to_string(), standing.player.clone()].into_iter().chain(scores).collect()
    };
    let ranks =
        table(&["", "player", "score", "as X", "as O"], ranking.iter().zip(1..).map(row), 2);
    let ranks =
        (!ranking.is_empty()).then(|| format!("Ranking by mean score against the others\n{ranks}"));
    let forfeited = matches.iter().filter(|matchup| matchup.x_forfeits + matchup.o_forfeits > 0.0);
    let row = |matchup: &Match| {
        let names = [&matchup.x, &matchup.o].map(|name| shortened(name, LONGEST_NAME));
        names.into_iter().chain([matchup.x_forfeits, matchup.o_forfeits].map(percent)).collect()
    };
    let rows = forfeited.map(row).collect_vec();
    let forfeits = (!rows.is_empty()).then(|| {
        format!(
            "Games lost by giving no legal move\n{}",
            table(&["X", "O", "by X", "by O"], rows, 2)
        )
    });
    [scores, cross_table.details(matches)]
        .into_iter()
        .chain(forfeits)
        .chain(ranks)
        .chain(elo_differences(duels))
        .join("\n\n")
}

fn elo_differences(duels: &[Duel]) -> Option<String> {
    let points = |elo: f64| {
        if elo.is_finite() { signed(elo, 0) } else { signed(elo.signum(), 0).replace('1', "∞") }
    };
    let row = |duel: &Duel| {
        let [low, high] = duel.elo_interval.map(points);
        let names = [&duel.player, &duel.opponent].map(|name| shortened(name, LONGEST_NAME - 10));
        let results = [duel.wins, duel.draws, duel.losses].map(count).join("–");
        names
            .into_iter()
            .chain([
                results,
                signed(duel.score, 2),
                format!("{} ({low}, {high})", points(duel.elo)),
            ])
            .collect()
    };
    let header = ["player", "against", "W–D–L", "score", "Elo"];
    (!duels.is_empty()).then(|| {
        format!(
            "Both seats together, with 95% intervals\n{}",
            table(&header, duels.iter().map(row), 2)
        )
    })
}

/// A wide table cut into several that fit the page, each with the first `labels` columns.
fn in_bands(header: &[String], rows: &[Vec<String>], labels: usize) -> String {
    let width = |column: usize| {
        let lines = rows
            .iter()
            .map(|row| &row[column])
            .chain([&header[column]])
            .flat_map(|cell| cell.lines());
        3 + lines.map(|line| line.chars().count()).max().unwrap_or(0)
    };
    let room = PAGE_WIDTH.saturating_sub(1 + (0..labels).map(width).sum::<usize>());
    let columns = (labels..header.len()).collect_vec();
    let widest = columns.iter().map(|&column| width(column)).max().unwrap_or(1);
    let in_a_band = if columns.iter().map(|&column| width(column)).sum::<usize>() <= room {
        columns.len()
    } else {
        room / widest
    };
    let band = |chosen: &[usize]| {
        let cut = |row: &[String]| {
            (0..labels)
                .chain(chosen.iter().copied())
                .map(|column| row[column].clone())
                .collect_vec()
        };
        table(&cut(header), rows.iter().map(|row| cut(row)), labels)
    };
    columns.chunks(in_a_band.max(1)).map(band).join("\n")
}

/// X's score. A sampled one is marked, and followed by `separator` and its interval.
pub fn score_text(matchup: &Match, separator: char) -> String {
    let score = signed(matchup.x_score(), 3);
    let Some(sampling) = &matchup.sampling else { return score };
    let [low, high] = sampling.x_score_interval.map(|end| signed(end, 2));
    format!("{score}~{separator}({low}, {high})")
}

//! A comparison as a cross table and a ranking.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::text::TextTable;
use super::text::{percent, row, shortened, shortened_apart, signed, table};
use crate::judge::compare::{Comparison, Duel, Match, Standing};
use crate::wording::counted;
use crate::wording::{Setting, count, excerpt};

/// No table is wider than this.
const PAGE_WIDTH: usize = 100;
const LONGEST_NAME: usize = 28;

/// With more players than this, the terminal shows only their ranking.
const MOST_IN_FULL: usize = 8;

/// Matches arranged by their players.
pub struct CrossTable<'a> {
    matches: FxHashMap<[&'a str; 2], &'a Match>,
    pub players: Vec<&'a str>,
    short_names: FxHashMap<&'a str, String>,
}

impl<'a> CrossTable<'a> {
    /// All the players, in order of appearance.
    pub fn new(matches: &'a [Match]) -> Self {
        Self::among(matches.iter().map(|matchup| matchup.x.as_str()).unique().collect(), matches)
    }

    pub fn among(players: Vec<&'a str>, matches: &'a [Match]) -> Self {
        let matches =
            matches.iter().rev().map(|matchup| ([matchup.x.as_str(), matchup.o.as_str()], matchup));
        let short_names = shortened_apart(players.iter().copied(), LONGEST_NAME);
        let short_names = players.iter().copied().zip(short_names).collect();
        Self { matches: matches.collect(), players, short_names }
    }

    /// The header and rows of a table with X down the side and O along the top. If the names do
    /// not fit along the top, the players are numbered.
    pub fn cells(&self, describe: impl Fn(&Match) -> String) -> (Vec<String>, Vec<Vec<String>>) {
        let row = |&x: &&str| {
            let cell = |o: &&str| self.find(x, o).map_or(String::new(), &describe);
            let name = if self.is_numbered() {
                format!("{} {}", self.label(x), shortened(x, LONGEST_NAME))
            } else {
                x.to_owned()
            };
            row![name, ..self.players.iter().map(cell)]
        };
        let header = row!["X \\ O", ..self.players.iter().map(|name| self.label(name))];
        (header, self.players.iter().map(row).collect())
    }

    /// A player's name or, if they are numbered, its number.
    fn label(&self, name: &str) -> String {
        match self.players.iter().position(|other| *other == name) {
            Some(index) if self.is_numbered() => (index + 1).to_string(),
            _ => name.to_owned(),
        }
    }

    /// Wins, draws and losses: as a second cross table, or with their intervals if any are sampled.
    fn details(&self, matches: &[Match]) -> String {
        let shares = |pair: &Match| pair.chances.all().map(percent);
        if self.is_exact() {
            let (mut header, mut rows) = self.cells(|pair| shares(pair).join("\n"));
            header.insert(1, String::new());
            rows.iter_mut().for_each(|row| row.insert(1, "X wins\ndraws\nO wins".to_owned()));
            return format!("Chances\n{}", in_bands(&header, &rows, 2));
        }
        let is_long = self.players.iter().any(|name| name.chars().count() > 8);
        let gap = if is_long && !self.is_numbered() { '\n' } else { ' ' };
        let describe = |(share, [low, high]): (String, [f64; 2])| {
            format!("{share}{gap}({:.1}–{:.1})", 100.0 * low, 100.0 * high)
        };
        let row = |pair: &Match| {
            let x = self.label(&pair.x);
            let o = self.label(&pair.o);
            let Some(s) = &pair.sampling else { return row![x, o, ..shares(pair), "exact", ""] };
            let shares = shares(pair).into_iter().zip([
                s.x_wins_interval,
                s.draws_interval,
                s.o_wins_interval,
            ]);
            row![x, o, ..shares.map(describe), count(s.games), count(s.distinct_games)]
        };
        let header = ["X", "O", "X wins", "draws", "O wins", "games", "distinct"];
        let rows = table(&header, matches.iter().map(row), 2);
        format!("Chances, with Wilson 95% intervals\n{rows}")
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
pub fn text(comparison: &Comparison) -> String {
    let Comparison { board, matches, ranking, duels, seconds_a_move } = comparison;
    let cross_table = CrossTable::new(matches);
    let mut parts = Vec::from_iter(
        (!ranking.is_empty())
            .then(|| format!("{}\n{}", ranking_title(comparison), ranking_table(comparison))),
    );
    if cross_table.players.len() > MOST_IN_FULL {
        parts.push(format!(
            "For the result of each pair, see the page that {} saves.",
            Setting("out")
        ));
        return parts.join("\n\n");
    }
    let (header, rows) = cross_table.cells(|pair| score_text(pair, '\n'));
    let method = match cross_table.is_exact() {
        true => "exact",
        false => "sampled where marked ~, with adjusted Wald 95% intervals",
    };
    let scores = in_bands(&header, &rows, 1);
    parts.push(format!("X's score on {board} (wins less losses), {method}\n{scores}"));
    parts.push(cross_table.details(matches));
    let mut add = |title: &str, header: &[&str], rows: Vec<Vec<String>>| {
        parts.extend((!rows.is_empty()).then(|| format!("{title}\n{}", table(header, rows, 2))));
    };

    let forfeited = matches.iter().filter(|pair| pair.x_forfeits + pair.o_forfeits > 0.0);
    let rows = forfeited.map(|Match { x, o, x_forfeits, o_forfeits, .. }| {
        let [x, o] = [x, o].map(|name| &cross_table.short_names[name.as_str()]);
        row![x, o, percent(*x_forfeits), percent(*o_forfeits)]
    });
    add("Games lost by giving no legal move", &["X", "O", "by X", "by O"], rows.collect());

    let header = ["player", "against", "W–D–L", "score", "Elo"];
    let rows = duels.iter().map(|duel| duel_row(duel, &cross_table));
    add("Both seats together, with 95% intervals", &header, rows.collect());
    let pace = |(name, seconds): (&String, &f64)| {
        format!("{} took {:.0} ms a move on average.", excerpt(name), 1e3 * seconds)
    };
    parts.extend((!seconds_a_move.is_empty()).then(|| seconds_a_move.iter().map(pace).join("\n")));
    let mut samples = matches.iter().filter_map(|pair| pair.sampling.as_ref());
    if samples.any(|sample| 2 * sample.independent_games <= sample.games) {
        parts.push(format!("Some pairs play the same games again and again, and the intervals count each of those once.\nTo tell them apart, give {} as `random` or a file.", Setting("openings")));
    }
    parts.join("\n\n")
}

pub fn ranking_title(Comparison { board, matches, .. }: &Comparison) -> String {
    let method = match matches.iter().filter(|pair| !pair.exact).count() {
        0 => "exact".to_owned(),
        sampled => format!(
            "sampled for {} of {}.\nA player is placed below only those whose intervals lie above its own",
            count(sampled),
            counted(matches.len(), "pair")
        ),
    };
    format!("Ranking by mean score against the others on {board} (wins less losses), {method}")
}

pub fn ranking_table(comparison: &Comparison) -> TextTable {
    let is_sampled = comparison.ranking.iter().any(|own| own.score_interval.is_some());
    let row = |own: &Standing| {
        let seat = own.only_seat.map(|seat| format!(" (knows only {seat})")).unwrap_or_default();
        let interval = own.score_interval.map(|ends| ends.map(|end| signed(end, 3)).join(", "));
        row![
            own.place,
            format!("{}{seat}", own.player),
            signed(own.score, 3),
            ..is_sampled.then(|| interval.unwrap_or("exact".to_owned())),
            signed(own.as_x, 3),
            signed(own.as_o, 3)
        ]
    };
    let interval = is_sampled.then(|| "95% interval".to_owned());
    let header = row!["place", "player", "score", ..interval, "as X", "as O"];
    table(&header, comparison.ranking.iter().map(row), 2)
}

fn duel_row(duel: &Duel, cross_table: &CrossTable<'_>) -> Vec<String> {
    let points = |elo: f64| signed(elo, 0).replace("inf", "∞");
    let [low, high] = duel.elo_interval.map(points);
    let elo = points(duel.elo);
    let names =
        [&duel.player, &duel.opponent].map(|name| cross_table.short_names[name.as_str()].clone());
    let results = [duel.wins, duel.draws, duel.losses].map(count).join("–");
    row![..names, results, signed(duel.score, 2), format!("{elo} ({low}, {high})")]
}

/// A wide table cut into several that fit the page, each with the first `labels` columns.
fn in_bands(header: &[String], rows: &[Vec<String>], labels: usize) -> String {
    let width = |column: usize| {
        let cells = rows.iter().map(|row| &row[column]).chain([&header[column]]);
        3 + cells.flat_map(|cell| cell.lines()).map(|line| line.chars().count()).max().unwrap_or(0)
    };
    let room = PAGE_WIDTH.saturating_sub(1 + (0..labels).map(width).sum::<usize>());
    let widths = (labels..header.len()).map(width).collect_vec();
    let fits = widths.iter().sum::<usize>() <= room;
    let step = if fits { widths.len() } else { room / widths.iter().max().unwrap_or(&1) }.max(1);
    let band = |first: usize| {
        let cut =
            |row: &[String]| [&row[..labels], &row[first..row.len().min(first + step)]].concat();
        table(&cut(header), rows.iter().map(|row| cut(row)), labels).to_string()
    };
    (labels..header.len()).step_by(step).map(band).join("\n")
}

/// X's score. A sampled one is marked, and followed by `separator` and its interval.
pub fn score_text(matchup: &Match, separator: char) -> String {
    let score = signed(matchup.x_score(), 3);
    let Some(sampling) = &matchup.sampling else { return score };
    let [low, high] = sampling.x_score_interval.map(|end| signed(end, 2));
    format!("{score}~{separator}({low}, {high})")
}

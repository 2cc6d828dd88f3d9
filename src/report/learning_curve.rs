//! How a learner got better: its curve, and its results before and after.

use itertools::Itertools;

use super::run_summary;
use super::text::{compact, percent, row, table};
use crate::game::Mark;
use crate::judge::metrics::{Evaluation, Score, curve};

const ROWS: usize = 5;
const COLUMNS: usize = 56;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The best measure that the board allows, under its title.
pub fn of(metrics: &[Evaluation]) -> (String, Vec<(f64, f64)>) {
    let Some(last) = metrics.last() else { return (String::new(), Vec::new()) };
    let manner = run_summary::manner(last).map_or(String::new(), |manner| format!(", {manner}"));
    if metrics.iter().any(|evaluation| evaluation.optimal_share.is_some()) {
        let title = match last.unknown_share {
            None => "Positions in which it plays optimally",
            Some(_) => "Sampled positions in which it is proven optimal",
        };
        return (format!("{title}{manner}"), curve(metrics, |now| now.optimal_share));
    }
    let wins = |rival| {
        let both_seats = |now: &Evaluation| {
            Some((now.against(rival, Mark::X)?.wins + now.against(rival, Mark::O)?.wins) / 2.0)
        };
        (format!("Sampled games that it wins against {rival}{manner}"), curve(metrics, both_seats))
    };
    // A costly rival is not met at every evaluation.
    let curves = metrics.iter().flat_map(Evaluation::rivals).unique().map(wins);
    curves.max_by_key(|(_, points)| points.len()).unwrap_or_default()
}

/// The curve as bars, over the games on a log scale. Each bar is the last evaluation until then.
pub fn chart(metrics: &[Evaluation]) -> Option<String> {
    let (title, points) = of(metrics);
    let [_, .., (most, _)] = points[..] else { return None };
    let column_of =
        |games: f64| (games.ln_1p() / most.ln_1p() * (COLUMNS - 1) as f64).round() as usize;
    let height = |column: usize| {
        let latest = points.iter().rfind(|&&(games, _)| column_of(games) <= column);
        // Rounded down, so that only 100% reaches the top.
        latest.map_or(0, |(_, share)| (share * (8 * ROWS) as f64) as usize)
    };
    let rows = (0..ROWS).rev().map(|row| {
        let bars =
            (0..COLUMNS).map(|column| EIGHTHS[height(column).saturating_sub(8 * row).min(8)]);
        let label = if row == ROWS - 1 {
            "100%"
        } else if row == 0 {
            "0%"
        } else {
            ""
        };
        format!("{label:>5} │{}", String::from_iter(bars)).trim_end().to_owned()
    });
    let tenfolds = (1..).map(|power| 10f64.powi(power)).take_while(|&games| games <= most);
    let axis = tenfolds.fold("0".to_owned(), |axis, games| {
        format!("{:width$}{}", axis + " ", compact(games), width = column_of(games))
    });
    Some(row![title, ..rows, format!("       {axis:COLUMNS$} games")].join("\n"))
}

/// Its wins, draws and losses at the first evaluation and the last, against the weakest rival of both.
pub fn before_and_after(metrics: &[Evaluation]) -> Option<String> {
    let [first, .., last] = metrics else { return None };
    let rivals = first.rivals().sorted_by_key(|rival| *rival != "random");
    let (rival, both) = rivals
        .into_iter()
        .find_map(|rival| Some((rival, [results(first, rival)?, results(last, rival)?])))?;
    let rows = ["before", "after"].into_iter().zip(both).map(|(when, shares)| row![when, ..shares]);
    let manner = run_summary::manner(last).map_or(String::new(), |manner| format!(", {manner}"));
    let is_sampled = last.against(rival, Mark::X)?.interval.is_some();
    let games = if is_sampled { "Sampled games" } else { "Games" };
    let table = table(&["training", "wins", "draws", "losses"], rows, 1);
    Some(format!("{games} against {rival}, half as X and half as O{manner}\n{table}"))
}

/// The shares of wins, draws and losses against a rival, over both seats.
pub fn results(evaluation: &Evaluation, rival: &str) -> Option<[String; 3]> {
    let as_x = evaluation.against(rival, Mark::X)?;
    let as_o = evaluation.against(rival, Mark::O)?;
    let mean = |share: fn(&Score) -> f64| percent(f64::midpoint(share(as_x), share(as_o)));
    Some([mean(|score| score.wins), mean(|score| score.draws), mean(|score| score.losses)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_holds_until_the_next_evaluation_and_only_all_reaches_the_top() {
        let at = |(games, share)| Evaluation {
            games,
            optimal_share: Some(share),
            ..Evaluation::default()
        };
        let chart = chart(&[(0, 0.2), (99, 0.999), (9999, 1.0)].map(at)).unwrap();
        let lines = chart.lines().collect_vec();
        assert_eq!(lines[1], format!(" 100% │{}{}█", " ".repeat(28), "▇".repeat(27)));
        assert_eq!(lines[5], format!("   0% │{}", "█".repeat(COLUMNS)));
        assert_eq!(lines[6].split_whitespace().collect_vec(), ["0", "10", "100", "1k", "games"]);
    }
}

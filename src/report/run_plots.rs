//! The plots of one run, from its metrics and its model.

use super::plot::{Body, Figure, Grid, Panel, Scale, Series, Tile};
use crate::game::{Board, Cell, Mark, Position};
use crate::learn::Kind;
use crate::player::Policy;
use crate::store::metrics::{Metrics, loss_column, versus};

/// More rivals than this would make a plot too tall to read. `metrics.csv` has them all.
pub const MOST_RIVALS: usize = 6;

/// Each figure that the run has data for, with its file's name.
pub fn figures(
    metrics: &Metrics,
    model: &dyn Policy,
    board: Board,
    learner: Kind,
) -> Vec<(&'static str, Figure)> {
    let title = |what: &str| format!("{} on {board}: {what}", learner.name);
    let curves = |what, note, panels| Figure::lines(title(what), note, panels, 2);
    let soundness_note = match metrics.column("exact").all(|exact| exact == Some(1.0)) {
        true => "Exact, over every position and against every possible opponent",
        false => "The last point is exact; earlier shares are sampled from 20,000 positions",
    };
    let (results_note, scores_note) = match metrics.has_sampled_scores() {
        false => (
            "Exact chances, without exploration",
            "Exact. The ceiling is the most that a flawless player can score",
        ),
        true => {
            ("Sampled games, without exploration", "Sampled where a band shows the 95% interval")
        }
    };
    let opening = Figure {
        title: title("learned values of the opening moves"),
        note: "For X, on the empty board".to_owned(),
        body: Body::Grids(openings(model, board)),
    };
    let all = [
        ("learning", curves("how sound is its play?", soundness_note, soundness(metrics))),
        ("results", curves("wins, draws and losses", results_note, by_rival(metrics, results))),
        ("scores", curves("score against each opponent", scores_note, by_rival(metrics, scores))),
        (
            "loss",
            curves(
                "the network's loss",
                "A running average over recent batches",
                vec![loss(metrics)],
            ),
        ),
        ("opening", Some(opening)),
    ];
    all.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

fn soundness(metrics: &Metrics) -> Vec<Panel> {
    let loss = |seat: Mark| {
        Series::new(format!("worst-case loss as {seat}"), metrics.curve(&loss_column(seat)))
    };
    let optimal = Series::new("optimal share", metrics.curve("optimal_share"));
    vec![
        Panel::new(
            "Positions played optimally",
            "share of positions",
            Scale::Percent,
            vec![optimal],
        ),
        Panel::new(
            "Worst-case loss",
            "chance of losing",
            Scale::Share,
            Mark::BOTH.map(loss).into(),
        ),
    ]
}

fn loss(metrics: &Metrics) -> Panel {
    Panel::new(
        "Loss per position",
        "loss (log scale)",
        Scale::Log,
        vec![Series::new("loss", metrics.curve("loss"))],
    )
}

/// A row of panels for each rival, with a panel for each seat.
fn by_rival(metrics: &Metrics, panel: fn(&Metrics, &str, Mark) -> Panel) -> Vec<Panel> {
    let rivals = metrics.rivals().into_iter().take(MOST_RIVALS);
    rivals.flat_map(|rival| Mark::BOTH.map(|seat| panel(metrics, rival, seat))).collect()
}

fn results(metrics: &Metrics, rival: &str, seat: Mark) -> Panel {
    let series = ["wins", "losses", "draws"]
        .map(|figure| Series::new(figure, metrics.curve(&versus(figure, rival, seat))));
    Panel::new(format!("As {seat} against {rival}"), "share of games", Scale::Share, series.into())
}

fn scores(metrics: &Metrics, rival: &str, seat: Mark) -> Panel {
    let curve = |figure| metrics.curve(&versus(figure, rival, seat));
    let band = curve("low")
        .iter()
        .zip(curve("high"))
        .map(|(&(games, low), (_, high))| (games, low, high))
        .collect();
    let series = vec![Series { band, ..Series::new("learner", curve("score")) }];
    let level =
        |figure: &str| Some((figure.to_owned(), metrics.last(&versus(figure, rival, seat))?));
    Panel {
        references: ["ceiling", "perfect"].into_iter().filter_map(level).collect(),
        ..Panel::new(format!("As {seat} against {rival}"), "score", Scale::Linear, series)
    }
}

fn openings(model: &dyn Policy, board: Board) -> Vec<Grid> {
    let start = Position::new(board);
    let (chosen, Some(reason)) = (model.moves(&start).cells(), model.reason(&start)) else {
        return Vec::new();
    };
    let grid = |title: &str, values: &[(Cell, f64)]| {
        let tile = |cell| {
            let &(_, value) = values.iter().find(|&&(other, _)| other == cell)?;
            Some(Tile { value, note: if chosen.contains(cell) { "played" } else { "" }.to_owned() })
        };
        Grid {
            title: title.to_owned(),
            rows: (1..=board.height()).map(|row| row.to_string()).collect(),
            columns: (0..board.width())
                .map(|column| Board::column_letter(column).to_string())
                .collect(),
            tiles: board.rows().map(|row| row.map(tile).collect()).collect(),
        }
    };
    if reason.averages.is_empty() {
        vec![grid("Value", &reason.values)]
    } else {
        vec![
            grid("Worst case", &reason.values),
            grid("Average against the opponents met", &reason.averages),
        ]
    }
}

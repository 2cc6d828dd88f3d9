//! What a panel of curves holds.

use super::axis::Scale;

pub const WIDTH: u32 = 1500;

/// What a panel shows from bottom to top: the label of that axis, and its scale.
#[derive(Clone, Copy, PartialEq)]
pub struct Quantity(pub &'static str, pub Scale);

pub const GAMES: Quantity = Quantity("training games (log scale)", Scale::Log);
pub const SCORE: Quantity = Quantity("score", Scale::Score);

pub struct Panel {
    pub title: String,
    pub quantity: Quantity,
    /// What it shows from left to right.
    pub along: Quantity,
    pub series: Vec<Series>,
    /// Named levels to compare with, drawn behind the curves.
    pub references: Vec<(String, f64)>,
    /// Whether the series are shares of a whole, drawn as areas on top of each other.
    pub is_stacked: bool,
}

impl Panel {
    pub fn new(title: impl Into<String>, quantity: Quantity, series: Vec<Series>) -> Self {
        Self {
            title: title.into(),
            quantity,
            along: GAMES,
            series,
            references: Vec::new(),
            is_stacked: false,
        }
    }
}

/// A curve against the number of games.
#[derive(Default)]
pub struct Series {
    pub label: String,
    /// Its place in the palette.
    pub colour: usize,
    pub points: Vec<(f64, f64)>,
    /// An interval around the curve: games, low end and high end.
    pub band: Vec<(f64, f64, f64)>,
    /// The curves that it sums up, where they are too few for a band.
    pub runs: Vec<Vec<(f64, f64)>>,
    /// Whether its points are not joined.
    pub is_dotted: bool,
}

impl Series {
    pub fn new(label: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        Self { label: label.into(), points, ..Self::default() }
    }
}

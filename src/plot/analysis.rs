//! The probability of winning through one game.

use super::{Figure, Panel, Quantity, Scale, Series};
use crate::judge::review::GameAnalysis;

/// `None` for a game with no move.
pub fn figure(GameAnalysis { probabilities, turning_points }: &GameAnalysis) -> Option<Figure> {
    let series = |label, colour, is_shown: &dyn Fn(usize) -> bool| {
        let points = (0..probabilities.len()).filter(|&number| is_shown(number));
        let points =
            points.map(|number| (number as f64, probabilities[number].probability)).collect();
        Series { colour, is_dotted: colour > 0, ..Series::new(label, points) }
    };
    let series = vec![
        series("estimate", 0, &|_| true),
        series("proven", 2, &|number| probabilities[number].proven),
        series("turning point", 1, &|number| {
            turning_points.iter().any(|point| point.number == number)
        }),
    ];
    let panel = Panel::new("", Quantity("X's chance", Scale::Share), series);
    let panel = Panel { along: Quantity("move", Scale::Linear), ..panel };
    let note = "By the built-in network and its search. A draw counts half.";
    Figure::lines("X's chance of winning after each move".to_owned(), note, vec![panel], 1)
}

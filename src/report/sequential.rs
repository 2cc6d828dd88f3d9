//! What a sequential match has shown.

use super::text::signed;
use crate::judge::compare::SequentialMatch;
use crate::stats::Conclusion;
use crate::wording::counted;

pub fn text(found: &SequentialMatch) -> String {
    let SequentialMatch { board, player, opponent, conclusion, wins, draws, losses, test } = found;
    let margin = test.margin;
    let stronger = |one, other| {
        format!(
            "{one} is stronger than {other} on {board}. Of two equal players, this test calls one \
             the stronger in about 1 match in 20."
        )
    };
    let verdict = match conclusion {
        Conclusion::Stronger => stronger(player, opponent),
        Conclusion::Weaker => stronger(opponent, player),
        Conclusion::WithinMargin => format!(
            "{player} and {opponent} are less than {margin} Elo apart on {board}. This test misses a \
             gap of that size in about 1 match in 20."
        ),
        Conclusion::Undecided => format!(
            "The openings ran out before the test could tell {player} from {opponent} on {board}, or \
             show them to be less than {margin} Elo apart."
        ),
    };
    let games = wins + draws + losses;
    let score = signed((*wins as f64 - *losses as f64) / games as f64, 3);
    let caveat = match conclusion {
        Conclusion::Stronger | Conclusion::Weaker => {
            " A match that stops once it is sure tends to overstate the gap."
        }
        Conclusion::WithinMargin | Conclusion::Undecided => "",
    };
    format!(
        "{verdict}\nFrom {} in both seats, {player} won {wins}, drew {draws} and lost {losses}: a \
         score of {score}.{caveat}",
        counted(games / 2, "opening")
    )
}

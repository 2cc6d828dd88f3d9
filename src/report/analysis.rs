//! A game's probabilities of winning as a chart, a list and sentences.

use itertools::Itertools;

use super::boards;
use super::text::{estimate, prospect};
use crate::game::{Board, Cell, Mark};
use crate::judge::review::{Cause, GameAnalysis, Mistake, TurningPoint, WinProbability};

/// The chart has so many rows above its middle one, and as many below.
const HALF_HEIGHT: usize = 5;
const CHART_WIDTH: usize = 70;
const MOVES_IN_A_ROW: usize = 4;
/// An estimated line means little beyond so many moves.
const MOST_ESTIMATED: usize = 9;

pub fn text(analysis: &GameAnalysis, board: Board, opener: Mark, moves: &[Cell]) -> String {
    let heading = "X's chance of winning after each move, in which a draw counts half.\n\
                   o and ~ mark the network's estimates, # and ! what is proven, and ^ a turning point.";
    let name = |cell| board.cell_name(cell);
    let turning_points = match analysis.turning_points.as_slice() {
        [] => "The network finds no turning point.".to_owned(),
        points => {
            let each = points.iter().map(|point| turning_point(point, name));
            format!("Turning points\n{}", each.format("\n"))
        }
    };
    [heading, &chart(analysis), &list(analysis, board, opener, moves), &turning_points].join("\n\n")
}

/// The move on which a game turned, or else why none did.
pub fn cause(cause: &Cause, name: impl Fn(Cell) -> String) -> Option<String> {
    match cause {
        Cause::Move(mistake) if !mistake.proven => Some(boards::blame(mistake, name)),
        Cause::Move(mistake @ Mistake { number, seat, played, .. }) => {
            let comment = boards::comment(mistake, &name);
            Some(format!(
                "The turning point was move {number}, {seat} at {}: {comment}.",
                name(*played)
            ))
        }
        Cause::Turn(point @ TurningPoint { number, seat, played, .. }) => {
            let swing = swing(point, &name);
            Some(format!(
                "The turning point was move {number}, {seat} at {}: {swing}",
                name(*played)
            ))
        }
        Cause::Forced(winner) => Some(format!("On this board {winner} can always force a win.")),
        Cause::Unknown => None,
    }
}

fn turning_point(point: &TurningPoint, name: impl Fn(Cell) -> String) -> String {
    format!(
        "Move {}, {} plays {}: {}",
        point.number,
        point.seat,
        name(point.played),
        swing(point, &name)
    )
}

fn swing(point: &TurningPoint, name: impl Fn(Cell) -> String) -> String {
    let TurningPoint { before, after, line, .. } = point;
    let [with_best, with_played] = [before, after].map(|one| prospect(one.probability, one.proven));
    let shown = if before.proven { line.len() } else { MOST_ESTIMATED };
    let better = name(line[0]);
    let line = line.iter().copied().take(shown).map(&name);
    format!("from {with_best} to {with_played}. Better was {better}: {}.", line.format(" "))
}

/// A long game goes on in further bands.
fn chart(GameAnalysis { probabilities, turning_points }: &GameAnalysis) -> String {
    let band =
        |(index, probabilities): (usize, &[WinProbability])| {
            let numbers = index * CHART_WIDTH..index * CHART_WIDTH + probabilities.len();
            let rows =
                (0..=2 * HALF_HEIGHT).rev().map(|row| {
                    let symbol = |&WinProbability { probability, proven }: &WinProbability| {
                        match (probability * 2.0 * HALF_HEIGHT as f64).round() as usize == row {
                            true if proven => '#',
                            true => 'o',
                            false if row == HALF_HEIGHT => '-',
                            false => ' ',
                        }
                    };
                    let label = if row % HALF_HEIGHT == 0 {
                        format!("{}%", 50 * row / HALF_HEIGHT)
                    } else {
                        String::new()
                    };
                    format!("{label:>6} |{}", probabilities.iter().map(symbol).join(""))
                });
            let is_turning = |number| turning_points.iter().any(|point| point.number == number);
            let axis =
                numbers.clone().map(|number| if is_turning(number) { '^' } else { '-' }).join("");
            let ticks = numbers.step_by(10).map(|number| format!("{number:<10}")).join("");
            let lines = rows.chain([format!("       +{axis}"), format!("  move  {ticks}")]);
            lines.map(|line| line.trim_end().to_owned()).join("\n")
        };
    probabilities.chunks(CHART_WIDTH).enumerate().map(band).join("\n\n")
}

fn list(analysis: &GameAnalysis, board: Board, opener: Mark, moves: &[Cell]) -> String {
    let entry = |(ply, (&cell, &WinProbability { probability, proven })): (
        usize,
        (&Cell, &WinProbability),
    )| {
        let probability = if proven {
            format!("!{:.0}%", 100.0 * probability)
        } else {
            format!("~{}", estimate(probability))
        };
        let number = ply + 1;
        let seat = Mark::at_ply(ply).opened_by(opener);
        let cell = board.cell_name(cell);
        format!("{number:>4}. {seat} {cell:<3} {probability:>5}")
    };
    let entries = moves.iter().zip(&analysis.probabilities[1..]).enumerate().map(entry);
    entries.chunks(MOVES_IN_A_ROW).into_iter().map(|mut row| row.join("  ")).join("\n")
}

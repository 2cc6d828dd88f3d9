//! What each line and colour of a figure means. A level's style depends on its name alone, so it
//! is the same in every plot.

use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::panel::{Panel, Series, WIDTH};
use super::style::{Area, Backend, Drawn, PALETTE, text};
use crate::report::text::shortened_apart;

/// The name of the level that no flawless player can pass.
pub const CEILING: &str = "ceiling";

const ROW_HEIGHT: u32 = 36;
const LONGEST_LABEL: usize = 48;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub style: ShapeStyle,
    pub dash: u32,
    pub gap: u32,
}

impl Stroke {
    fn solid(colour: RGBColor, width: u32) -> Self {
        Self { style: colour.stroke_width(width), dash: WIDTH, gap: 1 }
    }

    /// A short sample, with its left end at a point.
    pub fn draw(self, area: &Area<impl Backend>, (x, y): (i32, i32)) -> Drawn {
        Ok(area.draw(&DashedPathElement::new(
            [(x, y), (x + 56, y)],
            self.dash,
            self.gap,
            self.style,
        ))?)
    }

    pub fn of_level(name: &str) -> Self {
        let (grey, dash, gap) = match name {
            // Wide and pale, so that a curve that reaches it still shows.
            CEILING => return Self::solid(RGBColor(205, 205, 205), 11),
            "perfect" => (0, 3, 5),
            "corners" => (60, 24, 7),
            "forks" => (110, 9, 9),
            _ => (60, 4, 16),
        };
        Self { style: RGBColor(grey, grey, grey).stroke_width(2), dash, gap }
    }
}

pub struct Legend<'a>(pub Vec<(&'a str, Stroke)>);

impl<'a> Legend<'a> {
    pub fn of(panels: &'a [Panel]) -> Self {
        let mut curves = Vec::new();
        for panel in panels {
            let stroke = |one: &Series| match PALETTE[one.colour] {
                colour if one.is_dotted => {
                    Stroke { style: colour.stroke_width(12), dash: 12, gap: 10 }
                }
                colour => Stroke::solid(colour, if panel.is_stacked { 20 } else { 4 }),
            };
            curves.extend(panel.series.iter().map(|series| (series, stroke(series))));
        }
        let curves = curves.into_iter().unique_by(|(series, _)| series.colour);
        let curves = curves.map(|(series, stroke)| (series.label.as_str(), stroke));
        let levels =
            panels.iter().flat_map(|panel| &panel.references).map(|(name, _)| name).unique();
        Self(curves.chain(levels.map(|name| (name.as_str(), Stroke::of_level(name)))).collect())
    }

    pub fn height(&self) -> u32 {
        20 + ROW_HEIGHT * self.0.len().div_ceil(self.layout().1) as u32
    }

    pub fn draw(&self, area: &Area<impl Backend>) -> Drawn {
        let (width, in_a_row) = self.layout();
        let labels = shortened_apart(self.0.iter().map(|&(label, _)| label), LONGEST_LABEL);
        for (index, &(_, stroke)) in self.0.iter().enumerate() {
            let x =
                ((WIDTH - width * in_a_row as u32) / 2 + width * (index % in_a_row) as u32) as i32;
            let y = 20 + (ROW_HEIGHT as usize * (index / in_a_row)) as i32;
            stroke.draw(area, (x, y))?;
            area.draw_text(&labels[index], &text(24, HPos::Left), (x + 66, y))?;
        }
        Ok(())
    }

    /// The width of each item, and how many fit in a row.
    fn layout(&self) -> (u32, usize) {
        let longest =
            self.0.iter().map(|(label, _)| label.chars().count().min(LONGEST_LABEL)).max();
        let width = 90 + 12 * longest.unwrap_or(0) as u32;
        (width, (((WIDTH - 40) / width) as usize).clamp(1, self.0.len().max(1)))
    }
}

//! Grids of values from −1 to 1 in colour: heat maps, and values drawn on a board.

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::style::{Area, Backend, Drawn, PALETTE, text};
use crate::report::text::{shortened_apart, signed};

const NARROWEST_FIGURE: u32 = 1200;
const LONGEST_LABEL: usize = 34;
const LETTER_WIDTH: i32 = 12;
const MARGIN: i32 = 40;
const CAPTION_HEIGHT: i32 = 50;
const SCALE_HEIGHT: i32 = 100;

pub struct TileGrid {
    pub title: String,
    /// The labels down the left and along the top. Either may be empty.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub tiles: Vec<Vec<Option<Tile>>>,
    pub shading: Shading,
}

#[derive(Clone, Copy)]
pub enum Shading {
    /// Blue for wins and orange for losses, fading to nearly white at 0.
    Score,
    /// From nearly white at the lowest value to green at the highest.
    Range { low: f64, high: f64 },
}

impl Shading {
    /// Over these values, but never so narrow that noise looks like a preference.
    pub fn over(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.minmax().into_option().unwrap_or_default();
        Self::Range { low: low.min(high - 0.05), high }
    }

    /// A value's colour, and how strong it is, from 0 to 1.
    fn shade(self, value: f64) -> (RGBColor, f64) {
        let (RGBColor(red, green, blue), strength) = match self {
            Self::Score => (PALETTE[usize::from(value < 0.0)], value.abs().min(1.0)),
            Self::Range { low, high } => (PALETTE[2], (value - low) / (high - low)),
        };
        let mix = |full: u8| (243.0 + (f64::from(full) - 243.0) * strength) as u8;
        (RGBColor(mix(red), mix(green), mix(blue)), strength)
    }

    fn draw_key(self, area: &Area<impl Backend>, (middle, top): (i32, i32)) -> Drawn {
        let (low, high, labels) = match self {
            Self::Score => (-1.0, 1.0, ["−1 loss", "0 even", "+1 win"].map(str::to_owned)),
            Self::Range { low, high } => {
                (low, high, [low, low.midpoint(high), high].map(|value| signed(value, 2)))
            }
        };
        for step in 0..100 {
            let left = middle - 200 + 4 * step;
            let value = low + (high - low) * f64::from(step) / 99.0;
            let colour = self.shade(value).0.filled();
            area.draw(&Rectangle::new([(left, top), (left + 4, top + 20)], colour))?;
        }
        for (label, offset) in labels.iter().zip([-200, 0, 200]) {
            area.draw_text(label, &text(22, HPos::Center), (middle + offset, top + 40))?;
        }
        Ok(())
    }
}

pub struct Tile {
    pub value: f64,
    /// Small print under the value.
    pub note: String,
}

/// Where a grid's parts go, in pixels.
struct GridLayout {
    tile: i32,
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    /// The column labels are too wide for their tiles, and stand upright.
    upright: bool,
}

impl TileGrid {
    pub fn size(&self) -> (u32, u32) {
        let GridLayout { width, height, .. } = self.layout();
        (width as u32, (height + SCALE_HEIGHT) as u32)
    }
    fn layout(&self) -> GridLayout {
        let rows = self.tiles.len() as i32;
        let columns = self.tiles.first().map_or(0, Vec::len) as i32;
        let tile = (900 / rows.max(columns).max(1)).clamp(62, 170);
        let room = |labels: &[String]| {
            let longest = labels.iter().map(|label| label.chars().count().min(LONGEST_LABEL)).max();
            longest.map_or(0, |letters| LETTER_WIDTH * letters as i32 + 12)
        };
        let upright = room(&self.columns) > tile;
        let left = MARGIN + room(&self.rows);
        let top = CAPTION_HEIGHT
            + if upright { room(&self.columns) } else { room(&self.columns).min(36) };
        let width = left + columns * tile + MARGIN;
        let height = top + rows * tile;
        GridLayout { tile, left, top, width, height, upright }
    }
}

pub fn size(grids: &[TileGrid]) -> (u32, u32) {
    let width = grids.iter().map(|grid| grid.size().0).sum();
    (NARROWEST_FIGURE.max(width), grids.iter().map(|grid| grid.size().1).max().unwrap_or(0))
}

pub fn draw(area: &Area<impl Backend>, grids: &[TileGrid]) -> Drawn {
    let width = area.dim_in_pixel().0 as i32;
    let mut left = (width - grids.iter().map(|grid| grid.layout().width).sum::<i32>()) / 2;
    for grid in grids {
        draw_grid(&area.margin(0, 0, left, 0), grid)?;
        left += grid.layout().width;
    }
    Ok(())
}

pub fn draw_grid(area: &Area<impl Backend>, grid: &TileGrid) -> Drawn {
    let GridLayout { tile: side, left, top, width, height, upright } = grid.layout();
    grid.shading.draw_key(area, ((left + width - MARGIN) / 2, height + 28))?;
    let centre = |index: usize| side * index as i32 + side / 2;
    area.draw_text(&grid.title, &text(27, HPos::Center), ((left + width - MARGIN) / 2, 22))?;
    let [rows, columns] = [&grid.rows, &grid.columns]
        .map(|names| shortened_apart(names.iter().map(String::as_str), LONGEST_LABEL));
    for (row, name) in rows.iter().enumerate() {
        area.draw_text(name, &text(23, HPos::Right), (left - 10, top + centre(row)))?;
    }
    let (style, gap) = match upright {
        true => (text(23, HPos::Left).transform(FontTransform::Rotate270), 10),
        false => (text(23, HPos::Center), 18),
    };
    for (column, name) in columns.iter().enumerate() {
        area.draw_text(name, &style, (left + centre(column), top - gap))?;
    }
    for (row, tiles) in grid.tiles.iter().enumerate() {
        for (column, tile) in tiles.iter().enumerate() {
            let x = left + centre(column);
            let y = top + centre(row);
            let half = side / 2 - 1;
            let corners = [(x - half, y - half), (x + half, y + half)];
            let Some(Tile { value, note }) = tile else {
                area.draw(&Rectangle::new(corners, RGBColor(220, 220, 220)))?;
                continue;
            };
            let (colour, strength) = grid.shading.shade(*value);
            area.draw(&Rectangle::new(corners, colour.filled()))?;
            let ink = if strength > 0.7 { WHITE } else { BLACK };
            let size = (side as u32 * 3 / 10).min(36);
            let lift = if note.is_empty() { 0 } else { side / 10 };
            let style = |size| text(size, HPos::Center).color(&ink);
            area.draw_text(&signed(*value, 2), &style(size), (x, y - lift))?;
            area.draw_text(note, &style(size * 2 / 3), (x, y + side / 5))?;
        }
    }
    Ok(())
}

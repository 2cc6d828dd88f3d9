//! Grids of values from −1 to 1 in colour: heat maps, and values drawn on a board.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Area, Drawn, INK, PALETTE, shortened, text};

const NARROWEST_FIGURE: u32 = 1200;
const LONGEST_LABEL: usize = 34;
const LETTER_WIDTH: i32 = 12;
const MARGIN: i32 = 40;
const CAPTION_HEIGHT: i32 = 50;
const SCALE_HEIGHT: i32 = 100;

pub struct Grid {
    pub title: String,
    /// The labels down the left and along the top. Either may be empty.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub tiles: Vec<Vec<Option<Tile>>>,
}

pub struct Tile {
    pub value: f64,
    /// Small print under the value.
    pub note: String,
}

/// Where a grid's parts go, in pixels.
struct Shape {
    tile: i32,
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    /// The column labels are too wide for their tiles, and stand upright.
    upright: bool,
}

impl Grid {
    fn shape(&self) -> Shape {
        let (rows, columns) =
            (self.tiles.len() as i32, self.tiles.first().map_or(0, Vec::len) as i32);
        let tile = (900 / rows.max(columns).max(1)).clamp(62, 170);
        let room = |labels: &[String]| {
            let longest = labels.iter().map(|label| label.chars().count().min(LONGEST_LABEL)).max();
            longest.map_or(0, |letters| LETTER_WIDTH * letters as i32 + 12)
        };
        let upright = room(&self.columns) > tile;
        let left = MARGIN + room(&self.rows);
        let top = CAPTION_HEIGHT
            + if upright { room(&self.columns) } else { room(&self.columns).min(36) };
        Shape {
            tile,
            left,
            top,
            width: left + columns * tile + MARGIN,
            height: top + rows * tile,
            upright,
        }
    }
}

pub fn size(grids: &[Grid]) -> (u32, u32) {
    let width: i32 = grids.iter().map(|grid| grid.shape().width).sum();
    let height = grids.iter().map(|grid| grid.shape().height).max().unwrap_or(0) + SCALE_HEIGHT;
    (NARROWEST_FIGURE.max(width as u32), height as u32)
}

pub fn draw<B: DrawingBackend<ErrorType: 'static>>(area: &Area<B>, grids: &[Grid]) -> Drawn {
    let (width, height) = (area.dim_in_pixel().0 as i32, area.dim_in_pixel().1 as i32);
    let mut left = (width - grids.iter().map(|grid| grid.shape().width).sum::<i32>()) / 2;
    for grid in grids {
        draw_grid(&area.margin(0, 0, left, 0), grid)?;
        left += grid.shape().width;
    }
    let (middle, top) = (width / 2, height - SCALE_HEIGHT + 28);
    for step in -50..50 {
        let corners = [(middle + 5 * step, top), (middle + 5 * step + 5, top + 20)];
        area.draw(&Rectangle::new(corners, colour((f64::from(step) + 0.5) / 50.0).filled()))?;
    }
    for (label, offset) in [("−1 loss", -250), ("0 even", 0), ("+1 win", 250)] {
        area.draw_text(label, &text(22, HPos::Center), (middle + offset, top + 40))?;
    }
    Ok(())
}

fn draw_grid<B: DrawingBackend<ErrorType: 'static>>(area: &Area<B>, grid: &Grid) -> Drawn {
    let Shape { tile: side, left, top, width, upright, .. } = grid.shape();
    let centre = |index: usize| side * index as i32 + side / 2;
    area.draw_text(&grid.title, &text(27, HPos::Center), ((left + width - MARGIN) / 2, 22))?;
    for (row, label) in grid.rows.iter().enumerate() {
        area.draw_text(
            &shortened(label, LONGEST_LABEL),
            &text(23, HPos::Right),
            (left - 10, top + centre(row)),
        )?;
    }
    for (column, label) in grid.columns.iter().enumerate() {
        let style = if upright {
            text(23, HPos::Left).transform(FontTransform::Rotate270)
        } else {
            text(23, HPos::Center)
        };
        area.draw_text(
            &shortened(label, LONGEST_LABEL),
            &style,
            (left + centre(column), top - if upright { 10 } else { 18 }),
        )?;
    }
    for (row, tiles) in grid.tiles.iter().enumerate() {
        for (column, tile) in tiles.iter().enumerate() {
            let (x, y, half) = (left + centre(column), top + centre(row), side / 2 - 1);
            let corners = [(x - half, y - half), (x + half, y + half)];
            let Some(Tile { value, note }) = tile else {
                area.draw(&Rectangle::new(corners, RGBColor(220, 220, 220)))?;
                continue;
            };
            area.draw(&Rectangle::new(corners, colour(*value).filled()))?;
            let ink = if value.abs() > 0.7 { WHITE } else { INK };
            let (size, lift) =
                ((side as u32 * 3 / 10).min(36), if note.is_empty() { 0 } else { side / 10 });
            area.draw_text(
                &crate::report::text::signed(*value, 2),
                &text(size, HPos::Center).color(&ink),
                (x, y - lift),
            )?;
            area.draw_text(note, &text(size * 2 / 3, HPos::Center).color(&ink), (x, y + side / 5))?;
        }
    }
    Ok(())
}

/// Blue for wins and orange for losses, fading to nearly white at 0.
fn colour(value: f64) -> RGBColor {
    let RGBColor(red, green, blue) = PALETTE[usize::from(value < 0.0)];
    let mix = |full: u8| (243.0 + (f64::from(full) - 243.0) * value.abs().min(1.0)) as u8;
    RGBColor(mix(red), mix(green), mix(blue))
}

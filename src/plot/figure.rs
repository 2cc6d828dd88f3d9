//! A whole figure, and its way into a PNG or an SVG.

use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::grid::{self, TileGrid};
use super::panel::Panel;
use super::style::{Area, Backend, Drawn, load_font, svg, text};
use super::{bitmap, lines};
use crate::disk::atomic;
use crate::error::{Error, Result};

const TITLE_HEIGHT: u32 = 100;

pub struct Figure {
    pub title: String,
    /// A line under the title: how the figures were measured.
    pub note: String,
    pub body: FigureBody,
}

pub enum FigureBody {
    /// Curves over training, in rows of `columns` panels.
    Lines { panels: Vec<Panel>, columns: usize },
    /// Coloured grids side by side.
    Grids(Vec<TileGrid>),
}

impl Figure {
    /// A figure of the panels that have something to show, if any has a curve and not just a point.
    pub fn lines(
        title: String,
        note: &str,
        mut panels: Vec<Panel>,
        columns: usize,
    ) -> Option<Self> {
        panels.iter_mut().for_each(|panel| panel.series.retain(|series| !series.points.is_empty()));
        panels.retain(|panel| !panel.series.is_empty());
        let has_data =
            panels.iter().flat_map(|panel| &panel.series).any(|series| series.points.len() > 1);
        let body = FigureBody::Lines { columns: columns.min(panels.len()), panels };
        has_data.then(|| Self { title, note: note.to_owned(), body })
    }

    /// Writes `stem.png`, and on request `stem.svg`.
    pub fn save(&self, stem: &Path, with_svg: bool) -> Result<()> {
        let failed = |error| Error::file(stem, format!("cannot draw the plot: {error}"));
        atomic::write(&stem.with_extension("png"), &self.png().map_err(failed)?)?;
        if with_svg {
            atomic::write(&stem.with_extension("svg"), self.svg().map_err(failed)?.as_bytes())?;
        }
        Ok(())
    }

    fn png(&self) -> Drawn<Vec<u8>> {
        let (width, height) = self.size();
        let mut pixels = vec![0; 3 * width as usize * height as usize];
        let mut file = Vec::new();
        self.draw(&bitmap::Bitmap::new(&mut pixels, (width, height)).into_drawing_area())?;
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(file)
    }

    fn svg(&self) -> Drawn<String> {
        svg(self.size(), |area| self.draw(area))
    }

    fn size(&self) -> (u32, u32) {
        let (width, height) = match &self.body {
            FigureBody::Lines { panels, columns } => lines::size(panels, *columns),
            FigureBody::Grids(grids) => grid::size(grids),
        };
        (width, height + TITLE_HEIGHT)
    }

    fn draw(&self, area: &Area<impl Backend>) -> Drawn {
        load_font();
        area.fill(&WHITE)?;
        let middle = area.dim_in_pixel().0 as i32 / 2;
        area.draw_text(&self.title, &text(36, HPos::Center), (middle, 36))?;
        let grey = text(23, HPos::Center).color(&RGBColor(90, 90, 90));
        area.draw_text(&self.note, &grey, (middle, 76))?;
        let below = area.margin(TITLE_HEIGHT, 0, 0, 0);
        match &self.body {
            FigureBody::Lines { panels, columns } => lines::draw(&below, panels, *columns)?,
            FigureBody::Grids(grids) => grid::draw(&below, grids)?,
        }
        Ok(area.present()?)
    }
}

//! A figure taken apart, so that a page can lay its panels out for a screen of any width.

use serde::Serialize;

use super::figure::{Figure, FigureBody};
use super::legend::Legend;
use super::panel::{Panel, Series};
use super::style::{Drawn, svg};
use super::{grid, lines};
use crate::error::{Error, Result};

/// On a phone its words are still 13 pixels high.
const PANEL_SIZE: (u32, u32) = (560, 400);

/// Points whose places in a curve differ by less than one part in so many cannot be told apart.
const RESOLUTION: usize = 100;

#[derive(Serialize)]
pub struct FigureParts<'a> {
    title: &'a str,
    note: &'a str,
    columns: usize,
    panels: Vec<DrawnPanel<'a>>,
    /// Each label, with a sample of its line.
    legend: Vec<(&'a str, String)>,
}

#[derive(Serialize)]
struct DrawnPanel<'a> {
    title: &'a str,
    width: u32,
    svg: String,
}

impl Figure {
    pub fn parts(&self) -> Result<FigureParts<'_>> {
        self.draw_parts()
            .map_err(|error| Error::Failed(format!("cannot draw “{}”: {error}", self.title)))
    }

    fn draw_parts(&self) -> Drawn<FigureParts<'_>> {
        let mut drawn = Vec::new();
        let mut legend = Vec::new();
        let columns = match &self.body {
            FigureBody::Lines { panels, columns } => {
                for panel in panels {
                    let svg =
                        svg(PANEL_SIZE, |area| lines::draw_panel(area, &thinned(panel), panels))?;
                    drawn.push(DrawnPanel { title: &panel.title, width: PANEL_SIZE.0, svg });
                }
                for (label, stroke) in Legend::of(panels).0 {
                    legend.push((label, svg((56, 20), |area| stroke.draw(area, (0, 10)))?));
                }
                *columns
            }
            FigureBody::Grids(grids) => {
                for grid in grids {
                    let svg = svg(grid.size(), |area| grid::draw_grid(area, grid))?;
                    drawn.push(DrawnPanel { title: &grid.title, width: grid.size().0, svg });
                }
                grids.len()
            }
        };
        Ok(FigureParts { title: &self.title, note: &self.note, columns, panels: drawn, legend })
    }
}

fn thinned(panel: &Panel) -> Panel {
    let series = |Series { label, colour, points, band, runs, is_dotted }: &Series| Series {
        label: label.clone(),
        colour: *colour,
        is_dotted: *is_dotted,
        points: thin(points),
        band: thin(band),
        runs: runs.iter().map(|run| thin(run)).collect(),
    };
    let series = panel.series.iter().map(series).collect();
    Panel { series, title: panel.title.clone(), references: panel.references.clone(), ..*panel }
}

/// Keeps the last point, and the early ones over which a log scale lingers.
fn thin<T: Copy>(points: &[T]) -> Vec<T> {
    let steps = std::iter::successors(Some(0), |index| Some(index + 1 + index / RESOLUTION));
    let kept = steps.take_while(|index| index + 1 < points.len()).map(|index| points[index]);
    kept.chain(points.last().copied()).collect()
}

//! Panels of curves over training, with one legend below them all.

use itertools::Itertools;
use plotters::prelude::*;

use super::axis::Axis;
use super::legend::{Legend, Stroke};
use super::panel::{Panel, Series, WIDTH};
use super::style::{Area, Backend, Drawn, FONT, INK, PALETTE};
use crate::report::text::shortened;

pub fn size(panels: &[Panel], columns: usize) -> (u32, u32) {
    let rows = panels.len().div_ceil(columns) as u32;
    (WIDTH, rows * if rows == 1 { 560 } else { 420 } + Legend::of(panels).height())
}

pub fn draw(area: &Area<impl Backend>, panels: &[Panel], columns: usize) -> Drawn {
    let legend = Legend::of(panels);
    let (charts, below) = area.split_vertically(area.dim_in_pixel().1 - legend.height());
    for (panel, area) in
        panels.iter().zip(charts.split_evenly((panels.len().div_ceil(columns), columns)))
    {
        draw_panel(&area, panel, panels)?;
    }
    legend.draw(&below)
}

fn heights(panel: &Panel) -> impl Iterator<Item = f64> {
    let points =
        panel.series.iter().flat_map(|series| series.runs.iter().flatten().chain(&series.points));
    let bands =
        panel.series.iter().flat_map(|series| &series.band).flat_map(|band| [band.1, band.2]);
    points.map(|point| point.1).chain(bands).chain(panel.references.iter().map(|level| level.1))
}

/// `all` the panels share their axis of games, and those of one quantity their scale.
pub fn draw_panel(area: &Area<impl Backend>, panel: &Panel, all: &[Panel]) -> Drawn {
    let games = all.iter().flat_map(|panel| &panel.series).flat_map(|series| &series.points);
    let alike = all.iter().filter(|other| other.quantity == panel.quantity);
    let x_axis = Axis::new(panel.along.1, games.map(|point| point.0));
    let y_axis = Axis::new(panel.quantity.1, alike.flat_map(heights));
    let mut chart = ChartBuilder::on(area)
        .caption(
            shortened(&panel.title, area.dim_in_pixel().0 as usize / 15),
            (FONT, 27).into_font().color(&INK),
        )
        .margin(14)
        .margin_right(34)
        .x_label_area_size(64)
        .y_label_area_size(104)
        .build_cartesian_2d(x_axis, y_axis)?;
    chart
        .configure_mesh()
        .bold_line_style(RGBColor(228, 228, 228))
        .label_style((FONT, 22).into_font().color(&INK))
        .axis_desc_style((FONT, 23).into_font().color(&INK))
        .x_desc(panel.along.0)
        .y_desc(panel.quantity.0)
        .draw()?;
    if panel.is_stacked {
        return Ok(chart.draw_series(stack(&panel.series)).map(drop)?);
    }
    for (name, level) in &panel.references {
        let Stroke { style, dash, gap } = Stroke::of_level(name);
        let ends = [(0.0, *level), (f64::MAX, *level)];
        chart.draw_series(DashedLineSeries::new(ends, dash, gap, style))?;
    }
    for Series { colour, band, runs, .. } in &panel.series {
        chart.draw_series((band.len() > 1).then(|| between(band, PALETTE[*colour].mix(0.18))))?;
        let thin = PALETTE[*colour].mix(0.55);
        // The band of a single point has no width, so it becomes a bar.
        if let &[(x, low, high)] = &band[..] {
            chart.draw_series([PathElement::new([(x, low), (x, high)], thin.stroke_width(3))])?;
        }
        chart.draw_series(runs.iter().map(|run| PathElement::new(run.clone(), thin)))?;
    }
    for Series { colour, points, is_dotted, .. } in &panel.series {
        let colour = PALETTE[*colour];
        let radius = if *is_dotted {
            8
        } else if points.len() <= 16 {
            5
        } else {
            1
        };
        // Segment by segment, because the library draws spikes where a thick path turns sharply.
        let line = colour.stroke_width(3);
        let dot = colour.filled();
        chart.draw_series(
            points.windows(2).filter(|_| !is_dotted).map(|ends| PathElement::new(ends, line)),
        )?;
        chart.draw_series(points.iter().map(|&point| Circle::new(point, radius, dot)))?;
    }
    Ok(())
}

/// The area of each series, on top of those before it.
fn stack(all: &[Series]) -> impl Iterator<Item = Polygon<(f64, f64)>> {
    all.iter().enumerate().flat_map(|(place, series)| {
        let layer = |(index, &(games, share)): (usize, &(f64, f64))| {
            let floor: f64 = all[..place].iter().map(|below| below.points[index].1).sum();
            (games, floor, floor + share)
        };
        let layers: Vec<_> = series.points.iter().enumerate().map(layer).collect();
        // An area of no height would still be drawn as a line.
        let pieces = layers.chunk_by(|a, b| [a, b].iter().any(|&&(_, floor, top)| top > floor));
        let colour = PALETTE[series.colour].mix(1.0);
        pieces.filter(|piece| piece.len() > 1).map(|piece| between(piece, colour)).collect_vec()
    })
}

fn between(band: &[(f64, f64, f64)], colour: RGBAColor) -> Polygon<(f64, f64)> {
    let lows = band.iter().map(|&(games, low, _)| (games, low));
    let highs = band.iter().rev().map(|&(games, _, high)| (games, high));
    Polygon::new(lows.chain(highs).collect_vec(), colour)
}

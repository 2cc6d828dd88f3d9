//! Panels of curves over training, with one legend below them all.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Scale};
use super::{Area, Drawn, FONT, INK, PALETTE, shortened, text};

const WIDTH: u32 = 1500;
const LEGEND_ROW: u32 = 36;
const LONGEST_LABEL: usize = 48;

pub struct Panel {
    pub title: String,
    pub y_label: &'static str,
    pub scale: Scale,
    pub series: Vec<Series>,
    /// Labelled levels to compare with, drawn dashed.
    pub references: Vec<(String, f64)>,
}

impl Panel {
    pub fn new(
        title: impl Into<String>,
        y_label: &'static str,
        scale: Scale,
        series: Vec<Series>,
    ) -> Self {
        Self { title: title.into(), y_label, scale, series, references: Vec::new() }
    }
}

/// A curve against the number of games. The same label has the same colour in every panel.
#[derive(Default)]
pub struct Series {
    pub label: String,
    pub points: Vec<(f64, f64)>,
    /// An interval around the curve: games, low end and high end.
    pub band: Vec<(f64, f64, f64)>,
}

impl Series {
    pub fn new(label: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        Self { label: label.into(), points, band: Vec::new() }
    }
}

/// One item of the legend.
struct Key<'a> {
    label: &'a str,
    colour: RGBColor,
    /// The length of a dash and of a gap, for a reference.
    dashes: Option<(u32, u32)>,
}

fn keys(panels: &[Panel]) -> Vec<Key<'_>> {
    const GREYS: [u8; 4] = [0, 110, 165, 90];
    const DASHES: [(u32, u32); 4] = [(22, 6), (3, 5), (9, 9), (3, 14)];
    let mut keys: Vec<Key<'_>> = Vec::new();
    let curves = panels.iter().flat_map(|panel| &panel.series).map(|series| (&series.label, false));
    let levels = panels.iter().flat_map(|panel| &panel.references).map(|(label, _)| (label, true));
    for (label, is_level) in curves.chain(levels) {
        let alike = || keys.iter().filter(|key| key.dashes.is_some() == is_level);
        if alike().all(|key| key.label != label) {
            let count = alike().count();
            let grey = GREYS[count % GREYS.len()];
            let colour =
                if is_level { RGBColor(grey, grey, grey) } else { PALETTE[count % PALETTE.len()] };
            keys.push(Key {
                label,
                colour,
                dashes: is_level.then_some(DASHES[count % DASHES.len()]),
            });
        }
    }
    keys
}

/// The width of each item of the legend, and how many fit in a row.
fn legend_shape(keys: &[Key<'_>]) -> (u32, usize) {
    let longest = keys.iter().map(|key| key.label.chars().count().min(LONGEST_LABEL)).max();
    let width = 90 + 12 * longest.unwrap_or(0) as u32;
    (width, (((WIDTH - 40) / width) as usize).clamp(1, keys.len().max(1)))
}

fn legend_height(keys: &[Key<'_>]) -> u32 {
    20 + LEGEND_ROW * keys.len().div_ceil(legend_shape(keys).1) as u32
}

pub fn size(panels: &[Panel], columns: usize) -> (u32, u32) {
    let rows = panels.len().div_ceil(columns) as u32;
    (WIDTH, rows * if rows == 1 { 560 } else { 420 } + legend_height(&keys(panels)))
}

pub fn draw<B: DrawingBackend<ErrorType: 'static>>(
    area: &Area<B>,
    panels: &[Panel],
    columns: usize,
) -> Drawn {
    let keys = keys(panels);
    let (charts, legend) = area.split_vertically(area.dim_in_pixel().1 - legend_height(&keys));
    let games = panels.iter().flat_map(|panel| &panel.series).flat_map(|series| &series.points);
    let x_axis = Axis::new(Scale::Log, games.map(|point| point.0));
    for (panel, area) in
        panels.iter().zip(charts.split_evenly((panels.len().div_ceil(columns), columns)))
    {
        draw_panel(&area, panel, &x_axis, &keys)?;
    }
    let (width, in_a_row) = legend_shape(&keys);
    for (index, key) in keys.iter().enumerate() {
        let x = ((WIDTH - width * in_a_row as u32) / 2 + width * (index % in_a_row) as u32) as i32;
        let y = 20 + (LEGEND_ROW as usize * (index / in_a_row)) as i32;
        let (dash, gap) = key.dashes.unwrap_or((100, 1));
        let stroke = key.colour.stroke_width(if key.dashes.is_some() { 2 } else { 4 });
        legend.draw(&plotters::element::DashedPathElement::new(
            [(x, y), (x + 56, y)],
            dash,
            gap,
            stroke,
        ))?;
        legend.draw_text(
            &shortened(key.label, LONGEST_LABEL),
            &text(24, HPos::Left),
            (x + 66, y),
        )?;
    }
    Ok(())
}

fn draw_panel<B: DrawingBackend<ErrorType: 'static>>(
    area: &Area<B>,
    panel: &Panel,
    x_axis: &Axis,
    keys: &[Key<'_>],
) -> Drawn {
    let points = panel.series.iter().flat_map(|series| &series.points).map(|point| point.1);
    let bands =
        panel.series.iter().flat_map(|series| &series.band).flat_map(|band| [band.1, band.2]);
    let y_axis = Axis::new(
        panel.scale,
        points.chain(bands).chain(panel.references.iter().map(|level| level.1)),
    );
    let mut chart = ChartBuilder::on(area)
        .caption(shortened(&panel.title, 56), (FONT, 27).into_font().color(&INK))
        .margin(14)
        .margin_right(34)
        .x_label_area_size(64)
        .y_label_area_size(104)
        .build_cartesian_2d(x_axis.clone(), y_axis)?;
    chart
        .configure_mesh()
        .bold_line_style(RGBColor(228, 228, 228))
        .label_style((FONT, 22).into_font().color(&INK))
        .axis_desc_style((FONT, 23).into_font().color(&INK))
        .x_desc("training games (log scale)")
        .y_desc(panel.y_label)
        .draw()?;

    let key = |label: &str, is_level| {
        keys.iter().find(|key| key.label == label && key.dashes.is_some() == is_level)
    };
    let coloured = || {
        panel.series.iter().filter_map(|series| Some((series, key(&series.label, false)?.colour)))
    };
    for (series, colour) in coloured().filter(|(series, _)| series.band.len() > 1) {
        let lows = series.band.iter().map(|&(games, low, _)| (games, low));
        let outline: Vec<_> =
            lows.chain(series.band.iter().rev().map(|&(games, _, high)| (games, high))).collect();
        chart.draw_series([Polygon::new(outline, colour.mix(0.18))])?;
    }
    for (series, colour) in coloured() {
        // Segment by segment, because the library draws spikes where a thick path turns sharply.
        chart.draw_series(
            series.points.windows(2).map(|ends| PathElement::new(ends, colour.stroke_width(3))),
        )?;
        let radius = if series.points.len() <= 16 { 5 } else { 1 };
        chart.draw_series(
            series.points.iter().map(|&point| Circle::new(point, radius, colour.filled())),
        )?;
    }
    for (label, level) in &panel.references {
        if let Some(&Key { colour, dashes: Some((dash, gap)), .. }) = key(label, true) {
            let ends = [(0.0, *level), (f64::MAX, *level)];
            chart.draw_series(DashedLineSeries::new(ends, dash, gap, colour.stroke_width(2)))?;
        }
    }
    Ok(())
}

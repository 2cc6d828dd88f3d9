//! Axes with round ticks, and a log axis that still has room for the untrained player at 0.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::report::text::compact;

/// How a panel's values are laid out from bottom to top.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// From 0 to 100%.
    Share,
    /// As percentages, over the range of the data.
    Percent,
    /// Over the range of the data.
    Linear,
    /// From −1 to 1.
    Score,
    Log,
}

#[derive(Clone)]
pub struct Axis {
    scale: Scale,
    /// The ends, after taking logarithms if the scale does.
    span: Range<f64>,
    ticks: Vec<f64>,
}

impl Axis {
    pub fn new(scale: Scale, values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        let usable = values.iter().copied().filter(|&value| scale != Scale::Log || value > 0.0);
        let (low, high) = usable.minmax().into_option().unwrap_or((1.0, 1.0));
        match scale {
            Scale::Share => Self::linear(scale, 0.0, 1.0),
            Scale::Score => Self::linear(scale, -1.0, 1.0),
            Scale::Percent | Scale::Linear => Self::linear(scale, low.min(high - 0.05), high),
            Scale::Log => Self::logarithmic(low, high, values.contains(&0.0)),
        }
    }

    fn linear(scale: Scale, low: f64, high: f64) -> Self {
        let unit = libm::exp10(((high - low) / 6.0).log10().floor());
        let is_enough = |size: &f64| (high - low) / (size * unit) <= 6.0;
        let step = unit * [1.0, 2.0, 5.0].into_iter().find(is_enough).unwrap_or(10.0);
        let margin = 0.04 * (high - low);
        let span = low - margin..high + margin;
        let steps = (span.start / step).ceil() as i64..=(span.end / step).floor() as i64;
        Self { scale, ticks: steps.map(|count| count as f64 * step).collect(), span }
    }

    fn logarithmic(low: f64, high: f64, has_zero: bool) -> Self {
        let low = low.log10().min(high.log10() - 0.5);
        let high = high.log10();
        let sizes: &[f64] = if high - low < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers =
            (low.floor() as i32..=high.ceil() as i32).step_by(1 + (high - low) as usize / 9);
        let round = powers.flat_map(|power| sizes.iter().map(move |size| size * 10f64.powi(power)));
        let within = round.filter(|tick| (low - 1e-9..=high + 1e-9).contains(&tick.log10()));
        let ticks = has_zero.then_some(0.0).into_iter().chain(within).collect();
        let start = low - (high - low) * if has_zero { 0.1 } else { 0.03 };
        Self { scale: Scale::Log, span: start..high + 0.03 * (high - low), ticks }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let place = if self.scale == Scale::Log { value.max(0.0).log10() } else { *value };
        let share = ((place - self.span.start) / (self.span.end - self.span.start)).clamp(0.0, 1.0);
        start + (share * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        if self.scale == Scale::Log { 0.0..libm::exp10(self.span.end) } else { self.span.clone() }
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        match self.scale {
            Scale::Share | Scale::Percent => format!("{:.0}%", 100.0 * value),
            Scale::Linear | Scale::Score | Scale::Log => compact(*value),
        }
    }
}

//! The colours and the type that all figures share.

use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Okabe and Ito's colours, which most colour-blind readers can tell apart, three more, and a grey.
pub const PALETTE: [RGBColor; 11] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(51, 34, 136),
    RGBColor(136, 34, 85),
    RGBColor(153, 153, 51),
    RGBColor(102, 51, 0),
    RGBColor(220, 220, 220),
];

/// The places in the palette of a win, a draw and a loss.
pub const RESULT_COLOURS: [usize; 3] = [0, 10, 1];

pub const INK: RGBColor = RGBColor(34, 34, 34);

pub const FONT: &str = "sans-serif";

pub trait Backend: DrawingBackend<ErrorType: 'static> {}
impl<B: DrawingBackend<ErrorType: 'static>> Backend for B {}

pub type Area<B> = DrawingArea<B, Shift>;

pub type Drawn<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn text(size: u32, anchor: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
}

pub fn load_font() {
    static LOADED: Once = Once::new();
    // If this fails, so does drawing the first word, with a message.
    LOADED.call_once(|| {
        _ = plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
    });
}

pub fn svg(size: (u32, u32), draw: impl FnOnce(&Area<SVGBackend<'_>>) -> Drawn) -> Drawn<String> {
    load_font();
    let mut text = String::new();
    draw(&SVGBackend::with_string(&mut text, size).into_drawing_area())?;
    Ok(text)
}

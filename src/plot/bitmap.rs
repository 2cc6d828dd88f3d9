//! The library's bitmap, with text set properly. Its own drops each letter's side bearing, which
//! spaces words unevenly and pushes full stops into the letter before.

use ab_glyph::{Font, FontRef, ScaleFont};
use glyph_brush_layout::{GlyphPositioner, HorizontalAlign, Layout, SectionGeometry, SectionText};
use plotters::prelude::{BitMapBackend, DrawingBackend};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord as Point, BackendStyle, BackendTextStyle, DrawingErrorKind,
};

pub struct Bitmap<'a> {
    pixels: BitMapBackend<'a>,
    font: FontRef<'static>,
}

type BitmapError = <BitMapBackend<'static> as DrawingBackend>::ErrorType;
type Painted = Result<(), DrawingErrorKind<BitmapError>>;

impl<'a> Bitmap<'a> {
    pub fn new(buffer: &'a mut [u8], size: (u32, u32)) -> Self {
        let font = FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is built in");
        Self { pixels: BitMapBackend::with_buffer(buffer, size), font }
    }
}

impl DrawingBackend for Bitmap<'_> {
    type ErrorType = BitmapError;

    fn get_size(&self) -> (u32, u32) {
        self.pixels.get_size()
    }

    fn ensure_prepared(&mut self) -> Painted {
        self.pixels.ensure_prepared()
    }

    fn present(&mut self) -> Painted {
        self.pixels.present()
    }

    fn draw_pixel(&mut self, at: Point, colour: BackendColor) -> Painted {
        self.pixels.draw_pixel(at, colour)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: Point, to: Point, style: &S) -> Painted {
        self.pixels.draw_line(from, to, style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: Point,
        to: Point,
        style: &S,
        fill: bool,
    ) -> Painted {
        self.pixels.draw_rect(from, to, style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: Point) -> Painted {
        let size = style.size() as f32;
        let alignment = match style.anchor().h_pos {
            HPos::Left => HorizontalAlign::Left,
            HPos::Center => HorizontalAlign::Center,
            HPos::Right => HorizontalAlign::Right,
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => 0.7 * size,
            VPos::Center => 0.3 * size,
            VPos::Bottom => -0.1 * size,
        };
        let top = baseline.round() - self.font.as_scaled(size).ascent();
        let glyphs = Layout::default_single_line().h_align(alignment).calculate_glyphs(
            &[&self.font],
            &SectionGeometry { screen_position: (0.0, top), ..SectionGeometry::default() },
            &[SectionText { text, scale: size.into(), ..SectionText::default() }],
        );
        let ink = style.color();
        let turn = style.transform();
        let mut dots = Vec::new();
        for outline in glyphs.into_iter().filter_map(|placed| self.font.outline_glyph(placed.glyph))
        {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let at = turn.transform(corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                dots.push((at, coverage));
            });
        }
        dots.into_iter().try_for_each(|((x, y), coverage)| {
            let alpha = ink.alpha * f64::from(coverage.min(1.0));
            self.pixels.draw_pixel((at.0 + x, at.1 + y), BackendColor { alpha, ..ink })
        })
    }
}

//! The library's bitmap, with text set properly. Its own drops each letter's side bearing, which
//! spaces words unevenly and pushes full stops into the letter before.

use ab_glyph::{Font, FontRef, ScaleFont, point};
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
        let font = self.font.as_scaled(style.size() as f32);
        let mut glyphs = Vec::<ab_glyph::Glyph>::new();
        let mut width = 0.0;
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            width += glyphs.last().map_or(0.0, |before| font.kern(before.id, id));
            glyphs.push(id.with_scale_and_position(size, point(width, 0.0)));
            width += font.h_advance(id);
        }
        let left = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -width / 2.0,
            HPos::Right => -width,
        };
        let baseline = size
            * match style.anchor().v_pos {
                VPos::Top => 0.7,
                VPos::Center => 0.3,
                VPos::Bottom => -0.1,
            };
        let ink = style.color();
        let turn = style.transform();
        let mut dots = Vec::new();
        for outline in glyphs.into_iter().filter_map(|glyph| font.outline_glyph(glyph)) {
            let corner = outline.px_bounds().min + point(left.round(), baseline.round());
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

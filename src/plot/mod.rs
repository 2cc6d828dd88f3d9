//! Figures for a lab report, as PNG and SVG. They need no font from the system.

pub mod analysis;
mod axis;
mod bitmap;
pub mod figure;
pub mod grid;
pub mod heat_map;
mod in_parts;
mod legend;
mod lines;
pub mod openings;
mod panel;
pub mod run;
mod style;

pub use axis::Scale;
pub use figure::Figure;
pub use legend::CEILING;
pub use panel::{GAMES, Panel, Quantity, SCORE, Series};

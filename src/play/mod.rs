//! What a person at the board is given, in the terminal or in the lab: an opponent of some [`Level`], a
//! [`Hint`], that opponent's [`thinking`], and the [`Cause`] of a loss.

mod cause;
mod hint;
mod level;
pub mod thinking;

pub use cause::Cause;
pub use hint::Hint;
pub use level::{Level, opponent};

//! What a person at the board is given, in the terminal or in the lab: a [`Hint`], and the opponent's
//! [`thinking`].

mod hint;
pub mod thinking;

pub use hint::Hint;

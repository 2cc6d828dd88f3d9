//! The [`Learner`] trait: all that training asks of a learner.

use crate::error::Result;
use crate::game::{Cell, Game, Mark, Outcome, Position};
use crate::random::Rng;
use crate::stop::Stop;

/// Something that gets better by playing. It sees positions and moves, and never its opponent.
pub trait Learner {
    /// Its move in a training game, exploration included: a legal move in an unfinished position.
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell;

    /// Learns from a game. Only one from a log can be unfinished.
    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()>;
}

/// The part that the learner had in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It held this seat, and an opponent the other.
    Seat(Mark),
    /// It held both seats.
    SelfPlay,
    /// It held neither: the game comes from a log.
    Observer,
}

impl Role {
    /// The seats to learn from: its own, or both if it played itself or only observed.
    pub fn seats(self) -> &'static [Mark] {
        match self {
            Self::Seat(Mark::X) => &[Mark::X],
            Self::Seat(Mark::O) => &[Mark::O],
            Self::SelfPlay | Self::Observer => &Mark::BOTH,
        }
    }

    /// Whether the learner itself chose the moves of this seat.
    pub(crate) fn holds(self, seat: Mark) -> bool {
        self == Self::SelfPlay || self == Self::Seat(seat)
    }
}

/// The two ways to learn that need no opponent. Every [`Learner`] gets them for free. AlphaZero implements
/// them itself, because it plays many games at once and learns from its searches, and not just from the moves.
///
/// If either kind of learning is stopped, the learner is left as it was before.
pub trait SelfPlayLearner {
    /// Plays a new `game` out in both seats, and learns from it.
    fn self_play(&mut self, game: &mut Game, stop: &Stop, rng: &mut Rng) -> Result<()>;

    /// Learns from a game that others played. Its record may state a `result` even if it is unfinished.
    fn fit_to_record(
        &mut self,
        game: &Game,
        result: Option<Outcome>,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<()>;

    /// Itself, if it can also learn against opponents.
    fn as_learner(&mut self) -> Option<&mut dyn Learner> {
        None
    }
}

impl<L: Learner> SelfPlayLearner for L {
    fn self_play(&mut self, game: &mut Game, _: &Stop, rng: &mut Rng) -> Result<()> {
        game.play_out(|position| Ok(self.choose(position, rng)))?;
        self.learn(game, Role::SelfPlay, rng)
    }

    fn fit_to_record(
        &mut self,
        game: &Game,
        _: Option<Outcome>,
        _: &Stop,
        rng: &mut Rng,
    ) -> Result<()> {
        self.learn(game, Role::Observer, rng)
    }

    fn as_learner(&mut self) -> Option<&mut dyn Learner> {
        Some(self)
    }
}

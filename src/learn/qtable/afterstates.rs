//! The rows of `qtable`. A move's values are filed under its *afterstate*, the position that it leads to, so
//! moves that reach the same position share one row.
//!
//! [`Listed`](super::listed::ListedAfterstates) rows are the fast kind, for small boards of k in a row.
//! [`Hashed`](super::hashed::HashedAfterstates) ones serve every game.

use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::game::{Board, Cell, CellSet, Game, Mark, Position};
use crate::network::Tensors;
use crate::random::Rng;

/// It knows the rules of the game, and no values.
pub trait Afterstates: Clone + Send + Sync + 'static {
    /// A position, and the player who has moved there.
    type Id: Copy + Serialize + DeserializeOwned;

    fn new(board: Board, symmetry: bool, most_bytes: usize) -> Result<Self>;

    /// A position to move from, as if the other player had moved there.
    fn of(&self, position: &Position) -> Self::Id;

    fn start(&self) -> Self::Id;

    /// Those that a game passed through, from the start to its last.
    fn path(&self, game: &Game) -> impl Deref<Target = [Self::Id]> + use<Self>;

    /// Each legal move, and where it leads.
    fn moves(&self, id: Self::Id) -> impl Iterator<Item = (Cell, Self::Id)> + Clone;

    #[inline]
    fn children(&self, id: Self::Id) -> impl Iterator<Item = Self::Id> + Clone {
        self.moves(id).map(|(_, child)| child)
    }

    /// One of the moves whose afterstate passes a test, at random.
    fn choose(&self, id: Self::Id, passes: impl Fn(Self::Id) -> bool, rng: &mut Rng) -> Cell {
        let moves = self.moves(id).filter(|&(_, child)| passes(child));
        moves.map(|(cell, _)| cell).collect::<CellSet>().choose(rng)
    }

    /// The player who has moved there.
    fn maker(&self, id: Self::Id) -> Mark;

    /// Whether that player is also the next to move.
    fn moves_again(&self, id: Self::Id) -> bool;

    /// What that player is paid, if the game is over.
    fn reward(&self, id: Self::Id) -> Option<f32>;

    /// The number of rows so far.
    fn len(&self) -> usize;

    /// Afterstates that have no row yet share a blank one, which must never be written.
    fn row(&self, id: Self::Id) -> usize;

    /// Gives it a row if it has none. Returns false if there is no room for that.
    fn add(&mut self, id: Self::Id) -> bool;

    fn is_full(&self) -> bool;

    /// Tensors that say which position each row is for.
    fn keys(&self) -> Tensors;

    /// Undoes [`keys`](Self::keys), and returns where each of those rows is now.
    fn take_keys(&mut self, tensors: &mut Tensors) -> Result<Vec<usize>, String>;

    /// What a checkpoint needs to bring the rows back, if anything.
    fn digests(&self) -> Vec<u64> {
        Vec::new()
    }

    fn restore(&mut self, _digests: Vec<u64>) {}
}

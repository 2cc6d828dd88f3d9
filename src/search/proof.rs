//! A result that a search has proven, as in MCTS-Solver (Winands and others, 2008).

use std::ops::Neg;

/// Longer than any game.
const WIN_NOW: i16 = 1000;

/// A win, a draw or a loss for one player, with the moves that it takes. Proofs are ordered as that
/// player likes them: a quick win is the highest, and a quick loss the lowest. `-proof` is the same
/// for the other player.
///
/// The graph search counts the moves from the node that holds the proof, and the tree search from its root.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Proof(i16);

impl Proof {
    /// The game ends after so many `moves` by both players, with a `score` of 1, 0 or −1.
    pub fn new(score: i8, moves: usize) -> Self {
        Self(i16::from(score) * (WIN_NOW - moves as i16).max(1))
    }

    pub fn win_in(moves: usize) -> Self {
        Self::new(1, moves)
    }

    /// The same result, seen from one move earlier.
    pub fn one_move_earlier(self) -> Self {
        Self(self.0 - self.0.signum())
    }

    /// 1, 0 or −1.
    pub fn score(self) -> i16 {
        self.0.signum()
    }

    pub fn value(self) -> f32 {
        self.score().into()
    }

    pub fn is_win(self) -> bool {
        self.0 > 0
    }

    pub fn is_loss(self) -> bool {
        self.0 < 0
    }

    /// A position is proven by any one winning move, or else by the `best` move once all are proven.
    pub fn of_position(best: Option<Self>, all_moves_are_proven: bool) -> Option<Self> {
        best.filter(|best| best.is_win() || all_moves_are_proven)
    }
}

impl Neg for Proof {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

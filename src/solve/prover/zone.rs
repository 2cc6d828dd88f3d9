//! The cells on which a proof of a win depends, known as relevance zones.

use std::ops::BitOr;

use super::maker_breaker::MakerBreakerGame;
use crate::game::CellSet;

/// The attacker still wins, in the same way, if the defender gets one more mark outside the first
/// set, another outside the second, and a third outside the third.
#[derive(Clone, Copy, Default)]
pub struct Zone([CellSet; 3]);

impl Zone {
    /// Cells that must stay free.
    pub fn of(cells: CellSet) -> Self {
        Self([cells; 3])
    }

    /// Where so many more marks would let the defender, who is to move, complete a line.
    #[inline(always)]
    pub fn of_counterattacks(game: &MakerBreakerGame) -> Self {
        Self([2, 3, 4].map(|gaps| game.defence.within(gaps)))
    }

    /// The only moves that could stop this win.
    pub fn defences(self) -> CellSet {
        self.0[0]
    }

    /// What is left of the promise once the defender has had its first spare mark.
    pub fn after_a_spare_mark(self, game: &MakerBreakerGame) -> Self {
        let [_, second, third] = self.0;
        Self([second, third, third | game.defence.cells])
    }
}

impl BitOr for Zone {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

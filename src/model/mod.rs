//! A trained player, with the settings that made it.

pub mod built_in;
pub mod safetensors;
use std::sync::Arc;

use self::safetensors::Header;
use crate::error::{Result, usage};
use crate::game::{Board, Position};
use crate::learn::Learned;
use crate::player::{Moves, Player, Policy, Reason};
use crate::search::{Budget, MOST_SIMULATIONS};

/// A trained player, with the settings that made it. As a [`Policy`] it plays its best.
#[derive(Clone)]
pub struct Model {
    pub(crate) header: Header,
    pub(crate) learned: Arc<Learned>,
}

impl Model {
    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes).map_err(|problem| usage!("these bytes are no model: {problem}"))
    }

    /// The bytes of its safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        safetensors::encode(&self.header, &self.learned.tensors)
    }

    /// The name of the learner that made it.
    pub fn learner(&self) -> &str {
        self.header.learner.name
    }

    /// The number of games that it learned from.
    pub fn games(&self) -> u64 {
        self.header.games
    }

    /// The model searching so many simulations a move, if it can guide a search.
    pub fn searching(&self, simulations: u32) -> Option<Player> {
        let simulations = simulations.clamp(1, MOST_SIMULATIONS);
        self.thinking(format!("{}@{simulations}", self.learner()), Budget::simulations(simulations))
    }

    pub(crate) fn thinking(&self, name: String, budget: Budget) -> Option<Player> {
        let engine = Arc::clone(&self.learned.search.as_ref()?.engine);
        Some(Player::engine(name, engine, budget, self.board()))
    }

    /// The model on a board, if it can play there.
    pub(crate) fn on(self, board: Board) -> Option<Self> {
        let Self { header, learned } = &self;
        if header.board == board {
            return Some(self);
        }
        let is_the_same_game =
            !board.has_lines() && board.fingerprint() == header.board.fingerprint();
        if !(is_the_same_game || learned.fits_any_size && header.board.is_akin_to(board)) {
            return None;
        }
        let learned =
            Arc::new(header.learner.load(board, &header.settings, learned.tensors.clone()).ok()?);
        let mut header = self.header;
        header.board = board;
        Some(Self { header, learned })
    }

    /// The boards that it can play on, in words.
    pub(crate) fn boards(&self) -> String {
        let board = self.header.board;
        let fits_any = self.learned.fits_any_size;
        if fits_any {
            let kind = if board.is_gomoku() { "gomoku" } else { board.rule().name() };
            format!("{kind} with {} in a row", board.k())
        } else {
            board.to_string()
        }
    }

    /// The model searching with as many simulations as in training, if it can search.
    pub(crate) fn as_it_trained(&self) -> Option<Player> {
        self.searching(self.learned.search.as_ref()?.simulations)
    }

    /// Those with which a person is offered a game. On a small board the policy alone is the better lesson.
    pub(crate) fn simulations_in_play(&self) -> Option<u32> {
        let simulations = self.learned.search.as_ref()?.simulations;
        (!self.header.board.is_small()).then_some(simulations)
    }

    pub(crate) fn as_opponent(&self) -> Player {
        let searching = self.simulations_in_play().and_then(|count| self.searching(count));
        searching.unwrap_or_else(|| Player::new(self.learner(), self.clone()))
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        safetensors::decode(bytes)
            .map(|(header, learned)| Self { header, learned: Arc::new(learned) })
    }
}

impl Policy for Model {
    fn moves(&self, position: &Position) -> Moves {
        self.learned.policy.moves(position)
    }

    fn board(&self) -> Option<Board> {
        Some(self.header.board)
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        self.learned.policy.reason(position)
    }
}

//! A rule card: a list of rules, and the positions in which to do something else.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Moves, Policy, Reason, RulePolicy};
use crate::error::{Result, usage};
use crate::game::{Board, CellSet, KInARow, Position};
use crate::wording::one_line;

/// One position in which the rules do not decide.
#[derive(Clone, Serialize)]
pub struct Exception {
    pub position: Position,
    #[serde(serialize_with = "CellSet::serialize_list")]
    pub play: CellSet,
    /// What it achieves. It changes nothing about the play.
    pub why: String,
}

#[derive(Clone, Serialize)]
pub struct Card {
    pub board: Board,
    pub rules: RulePolicy,
    /// Whether an exception also covers its position's mirror images.
    pub mirrors: bool,
    exceptions: Vec<Exception>,
    /// Each covered position, with its moves and the index of its exception.
    #[serde(skip)]
    covered: FxHashMap<Position, (CellSet, usize)>,
}

impl Card {
    pub fn new(board: KInARow, rules: RulePolicy, mirrors: bool) -> Self {
        Self {
            board: *board,
            rules,
            mirrors,
            exceptions: Vec::new(),
            covered: FxHashMap::default(),
        }
    }

    pub fn exceptions(&self) -> &[Exception] {
        &self.exceptions
    }

    /// Adds an exception, or says what is wrong with it.
    pub fn add(&mut self, exception: Exception) -> Result<()> {
        let Exception { position, play, .. } = &exception;
        let index = self.exceptions.len();
        if position.outcome().is_some() {
            return Err(usage!("the game is over in {position}"));
        }
        Moves::uniform(*play).checked(position)?;
        if let Some((_, earlier)) = self.covered.get(position) {
            return Err(usage!("exception {} covers {position} already; keep one", earlier + 1));
        }
        let turns = self.board.symmetries();
        for turn in if self.mirrors { turns } else { &turns[..1] } {
            let (cells, _) =
                self.covered.entry(turn.position(position)).or_insert((CellSet::EMPTY, index));
            *cells = *cells | turn.cells(*play);
        }
        self.exceptions.push(exception);
        Ok(())
    }
}

impl Policy for Card {
    fn board(&self) -> Option<Board> {
        Some(self.board)
    }

    fn moves(&self, position: &Position) -> Moves {
        match self.covered.get(position) {
            Some(&(cells, _)) => Moves::uniform(cells),
            None => self.rules.moves(position),
        }
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let Some(&(_, index)) = self.covered.get(position) else {
            return self.rules.reason(position);
        };
        let number = index + 1;
        let why = &self.exceptions[index].why;
        let colon = if why.is_empty() { "" } else { ": " };
        let text = format!("exception {number}{colon}{}", one_line(why));
        Some(Reason { rule: Some("exception".to_owned()), ..Reason::new(text) })
    }
}

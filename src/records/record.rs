//! One game of a record, and its replay.

use super::LoggedGame;
use crate::game::move_list::cell_name;
use crate::game::{Board, BySeat, Cell, Game, Mark, Outcome, Rule};
use crate::wording::excerpt;

/// One game as its file has it.
#[derive(Clone, Default)]
pub struct Record {
    /// How much stood before it in the text from which it was taken.
    pub offset: usize,
    /// Width and height.
    pub size: Option<[usize; 2]>,
    pub rule: Option<Rule>,
    /// The length of a line, where it is not the usual one for that size.
    pub k: Option<usize>,
    pub names: BySeat<String>,
    /// Who moved, and the column and row from 0.
    pub moves: Vec<(Mark, [usize; 2])>,
    pub claimed: Option<Outcome>,
    pub declared: Option<&'static str>,
    /// The manager writes down a move on a taken cell, and then ends the game against its maker.
    pub may_end_in_forfeit: bool,
    /// It claims to be Go, as the records do that an editor made for Go saves.
    pub says_go: bool,
    pub flaw: Option<String>,
    pub forbidden_move: Option<Cell>,
}

impl Record {
    /// Adds moves such as `h8`, which Black and White make in turn.
    pub fn add_named<'a>(&mut self, moves: impl Iterator<Item = &'a str>) {
        for word in moves {
            match cell_name(word) {
                Some(place) => self.moves.push((Mark::at_ply(self.moves.len()), place.into())),
                None => {
                    _ = self.flaw.get_or_insert_with(|| format!("`{}` is no move", excerpt(word)))
                }
            }
        }
    }

    pub fn replayed(mut self, board: Board, line: u64) -> LoggedGame {
        let opener = self.moves.first().map_or(Mark::X, |&(mark, _)| mark);
        if self.may_end_in_forfeit
            && let Some((&(mark, place), earlier)) = self.moves.split_last()
            && earlier.iter().any(|&(_, taken)| taken == place)
        {
            self.moves.pop();
            self.claimed = Some(Outcome::Win(mark.other()));
            self.declared = Some("by forfeit");
        }
        let game = self.game(board, opener);
        let Self { names, claimed, declared, forbidden_move, .. } = self;
        LoggedGame {
            line,
            id: String::new(),
            names,
            opener,
            game,
            claimed,
            declared,
            forbidden_move,
            shows_another_board: false,
            has_moves: true,
        }
    }

    /// Whether its moves, as they stand, can be a whole game on this board.
    pub fn fits(&self, board: Board) -> bool {
        let LoggedGame { game, forbidden_move, .. } = self.clone().replayed(board, 0);
        game.is_ok_and(|game| {
            forbidden_move.is_none() || game.moves().len() + 1 == self.moves.len()
        })
    }

    /// Its legal moves. A forbidden one ends the game against its maker.
    fn game(&mut self, board: Board, opener: Mark) -> Result<Game, String> {
        if let Some([width, height]) =
            self.size.filter(|&size| size != [board.width(), board.height()])
        {
            return Err(format!("it is on {width}x{height}, and the first game on {board}"));
        } else if let Some(rule) = self.rule.filter(|&rule| rule != board.rule()) {
            return Err(format!("its rule is {}, and the first game is on {board}", rule.name()));
        } else if let Some(k) = self.k.filter(|&k| k != board.k()) {
            return Err(format!("its lines have {k} cells, and the first game is on {board}"));
        } else if board.restricts(Mark::X) && opener != Mark::X {
            return Err("White moves first, which renju does not allow".to_owned());
        } else if let Some(flaw) = &self.flaw {
            return Err(flaw.clone());
        }
        let mut game = Game::new(board);
        for (&(mark, [column, row]), number) in self.moves.iter().zip(1..) {
            if mark != game.position().turn().opened_by(opener) {
                return Err(format!("move {number} is out of turn"));
            }
            let cell = board
                .cell_at(column, row)
                .ok_or_else(|| format!("move {number} is off the board"))?;
            if game.position().forbidden().contains(cell) {
                self.forbidden_move = Some(cell);
                break;
            }
            game.play(cell).map_err(|why| format!("move {number}: {why}"))?;
        }
        Ok(game)
    }
}

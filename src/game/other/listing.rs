//! Taking in a game from a lister in Python or JavaScript, and checking it on the way.
//!
//! A lister sends lines of JSON, each a [`ListerMessage`]. It names the game, and describes each position
//! in the order in which it found them. Then it describes them all again from last to first, which shows
//! whether the rules remember anything.

use itertools::Itertools;
use serde::Deserialize;

use super::conformance::{Checker, LONGEST_GAME};
use super::flaw::Flaw;
use super::listed::{ListedGame, ListedPosition};
use crate::error::{Error, Result, usage};
use crate::game::graph::{MOST_POSITIONS, too_many_positions};
use crate::game::{Board, Cell, LARGEST_AREA, Mark, Outcome};
use crate::wording::printable;

const LONGEST_PICTURE: usize = 2000;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ListerMessage {
    Game {
        actions: i64,
        about: String,
    },
    Position(Described),
    /// The rules failed in the position that was due, or while they loaded.
    Fault {
        problem: String,
        picture: String,
    },
}

/// What the rules said of one position. A finished one has only its result and its picture.
#[derive(Deserialize)]
struct Described {
    result: Option<f64>,
    picture: String,
    mover: f64,
    /// In rising order.
    actions: Vec<i64>,
    /// Where each action leads. Positions count from 0 in the order in which they were found.
    children: Vec<u32>,
    features: Vec<f32>,
}

pub struct GameListing {
    game: ListedGame,
    /// For each position that has been found, the move by which it first was.
    found: Vec<Discovery>,
    /// How many have been described for the second time.
    confirmed: usize,
    most_positions: usize,
}

struct Discovery {
    parent: u32,
    action: Cell,
    depth: u16,
}

impl GameListing {
    pub fn new(name: String) -> Self {
        let game = ListedGame {
            name,
            about: String::new(),
            actions: 0,
            positions: Vec::new(),
            symbols: Default::default(),
        };
        Self { game, found: Vec::new(), confirmed: 0, most_positions: MOST_POSITIONS }
    }

    /// The same with a lower limit.
    pub fn up_to(self, most_positions: usize) -> Self {
        Self { most_positions, ..self }
    }

    pub fn positions_found(&self) -> usize {
        self.found.len()
    }

    pub fn is_complete(&self) -> bool {
        !self.found.is_empty() && self.confirmed == self.found.len()
    }

    /// Takes the lister's next line.
    pub fn take(&mut self, line: &str) -> Result<()> {
        let unreadable = |why| self.flaw(&format!("its answers cannot be read ({why})"), "");
        match serde_json::from_str(line).map_err(unreadable)? {
            ListerMessage::Fault { problem, picture } => Err(self.flaw(&problem, &picture)),
            ListerMessage::Game { actions, about } => self.begin(actions, &about),
            ListerMessage::Position(described) => {
                let position = self.read(&described);
                let position =
                    position.map_err(|problem| self.flaw(&problem, &described.picture))?;
                match self.game.positions.len() < self.found.len() {
                    true => self.add(position),
                    false => self.confirm(&position),
                }
            }
        }
    }

    /// The board of a complete listing. A config calls it by this `source`.
    pub fn into_board(mut self, source: String) -> Result<Board> {
        if !self.is_complete() {
            return Err(self.flaw("its listing broke off", ""));
        }
        self.game.index_symbols();
        Board::register(Box::new(self.game), source)
    }

    /// The error for a problem in the position that is due.
    pub fn flaw(&self, problem: &str, picture: &str) -> Error {
        let game = &self.game.name;
        let Some(due) = self.due() else {
            return usage!("{}", printable(&format!("{game}: {problem}")));
        };
        let back =
            std::iter::successors(Some(due), |&index| Some(self.found[index].parent as usize));
        let mut moves =
            back.take_while(|&index| index > 0).map(|index| self.found[index].action).collect_vec();
        moves.reverse();
        Flaw { game, problem, moves: &moves, picture }.error()
    }

    /// The index of the position that the next line should describe.
    fn due(&self) -> Option<usize> {
        match self.game.positions.len() {
            described if described < self.found.len() => Some(described),
            described => described.checked_sub(self.confirmed + 1),
        }
    }

    fn begin(&mut self, actions: i64, about: &str) -> Result<()> {
        if !(1..=LARGEST_AREA as i64).contains(&actions) {
            return Err(
                self.flaw(&format!("ACTIONS is from 1 to {LARGEST_AREA}, not {actions}"), "")
            );
        }
        self.game.actions = actions as usize;
        self.game.about = printable(&about.split_whitespace().join(" "));
        self.found = vec![Discovery { parent: 0, action: Cell::from_index(0), depth: 0 }];
        Ok(())
    }

    fn read(&self, described: &Described) -> Result<ListedPosition, String> {
        let Described { result, picture, mover, actions, children, features } = described;
        let outcome = match *result {
            None => None,
            Some(1.0) => Some(Outcome::Win(Mark::X)),
            Some(0.0) => Some(Outcome::Draw),
            Some(-1.0) => Some(Outcome::Win(Mark::O)),
            Some(other) => {
                return Err(format!("result() gives {other}; a finished game has 1, 0 or -1"));
            }
        };
        if outcome.is_some() && self.game.positions.is_empty() {
            let fix = "while the game goes on, it must give None, or in JavaScript null";
            return Err(format!("result() ends the game before its first move; {fix}"));
        }
        let mover = match *mover {
            0.0 => Mark::X,
            1.0 => Mark::O,
            other => return Err(format!("mover() gives {other}; the players are 0 and 1")),
        };
        let last = self.game.actions as i64 - 1;
        if let Some(action) = actions.iter().find(|action| !(0..=last).contains(action)) {
            return Err(format!("legal() gives {action}, but the actions are 0 to {last}"));
        } else if let Some((action, _)) = actions.iter().tuple_windows().find(|(a, b)| a == b) {
            return Err(format!("legal() gives {action} twice"));
        } else if actions.is_empty() && outcome.is_none() {
            let fix = "end the game there, with 0 for a draw, or add a move that passes";
            return Err(format!(
                "result() says that the game goes on, but legal() gives no move; {fix}"
            ));
        } else if picture.chars().count() > LONGEST_PICTURE {
            return Err(format!("show() gives more than {LONGEST_PICTURE} characters"));
        }
        let first =
            self.game.positions.first().map_or(features.len(), |start| start.features.len());
        if outcome.is_none() && features.len() != first {
            return Err(format!(
                "features() gives {} numbers, and at the start {first}",
                features.len()
            ));
        }
        let actions = actions.iter().map(|&action| Cell::from_index(action as usize));
        Ok(ListedPosition {
            mover,
            outcome,
            moves: actions.zip(children.iter().copied()).collect(),
            picture: printable(picture.replace('\t', " ").trim_end().trim_start_matches('\n'))
                .into(),
            features: features[..].into(),
        })
    }

    fn add(&mut self, position: ListedPosition) -> Result<()> {
        let parent = self.game.positions.len();
        let depth = self.found[parent].depth + 1;
        if usize::from(depth) > LONGEST_GAME && position.outcome.is_none() {
            return Err(self.flaw(&Checker::too_long(), &position.picture));
        }
        for &(action, child) in &position.moves {
            if child as usize == self.found.len() {
                self.found.push(Discovery { parent: parent as u32, action, depth });
            } else if child as usize > self.found.len() {
                return Err(self.flaw("its positions are not numbered in order", ""));
            }
        }
        self.game.positions.push(position);
        if self.found.len() > self.most_positions {
            return Err(too_many_positions(&self.game.name, self.most_positions));
        }
        Ok(())
    }

    fn confirm(&mut self, again: &ListedPosition) -> Result<()> {
        let due = self.due().ok_or_else(|| self.flaw("it describes too many positions", ""))?;
        let first = &self.game.positions[due];
        let actions =
            |position: &ListedPosition| position.moves.iter().map(|own| own.0).collect_vec();
        let function = if first == again {
            self.confirmed += 1;
            return Ok(());
        } else if first.outcome != again.outcome {
            "result"
        } else if first.mover != again.mover {
            "mover"
        } else if actions(first) != actions(again) {
            "legal"
        } else if first.picture != again.picture {
            "show"
        } else if first.moves != again.moves {
            "play"
        } else {
            "features"
        };
        let problem = format!(
            "{function}() answers differently when it is asked again. It must depend on the state \
             alone, and on no random number or other variable"
        );
        Err(self.flaw(&problem, &first.picture))
    }
}

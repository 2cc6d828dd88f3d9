//! A person's game. The page keeps its moves, so each request stands alone and can be dropped.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Result, usage};
use crate::game::{Board, Cell, Game, Mark, Outcome};
use crate::judge::review::{Appraisal, Cause};
use crate::judge::valuation::Valuation;
use crate::model::{Model, built_in};
use crate::play::{Hint, thinking};
use crate::player::{Player, Reason, Thought};
use crate::random::{Rng, stream};
use crate::report::text::{row, table};
use crate::report::{analysis, appraisal, boards, view};
use crate::spec::{self, Level};
use crate::stop::Stop;
use crate::wording::counted;

const MOVES_LISTED: usize = 5;

/// About a second's search on a laptop.
const SIMULATIONS: u32 = 20_000;

#[derive(Deserialize)]
pub struct LabSession {
    board: Board,
    /// Cells count from 0.
    moves: Vec<usize>,
    pub opponent: String,
    seed: u64,
    /// Who won, if a record says so although the moves do not end the game.
    winner: Option<String>,
}

/// Who can play on a board, each with its name and a sentence. The first is the usual choice.
pub fn opponents<'a>(board: Board, models: impl Iterator<Item = (&'a String, &'a Model)>) -> Value {
    let fitting = models.filter_map(|(name, model)| Some((name, model.clone().on(board)?)));
    let own = fitting.map(|(name, model)| {
        [
            name.clone(),
            format!(
                "Your model, learned by {} from {}.",
                model.learner(),
                counted(model.games(), "game")
            ),
        ]
    });
    let strongest = built_in::strongest(board, SIMULATIONS);
    let others = [strongest]
        .into_iter()
        .chain(built_in::trained_players(board, SIMULATIONS))
        .chain(
            ["zero".to_owned()]
                .into_iter()
                .filter(|name| built_in::model(name, Some(board)).is_some()),
        )
        .chain(spec::scripted_players(board).map(str::to_owned))
        .chain(board.has_lines().then(|| "minimax:2".to_owned()))
        .chain(["mcts:1000".to_owned()]);
    let mut names = others.unique().collect_vec();
    names.splice(1..1, Level::ALL.map(|level| level.name().to_owned()));
    let all =
        names.into_iter().map(|name| [name.clone(), format!("It {}.", spec::describe(&name))]);
    json!({ "board": board, "opponents": own.chain(all).collect_vec(), "shape": view::shape(board), "rule": board.rule_in_words() })
}

impl LabSession {
    fn game(&self) -> Result<Game> {
        let cell = |&index: &usize| {
            self.board
                .cells()
                .iter()
                .nth(index)
                .ok_or_else(|| usage!("{} has no cell {index}", self.board))
        };
        Game::from_moves(self.board, &self.moves.iter().map(cell).collect::<Result<Vec<_>>>()?)
    }

    pub fn position(&self) -> Result<Value> {
        let game = self.game()?;
        let position = game.position();
        let mut shown = view::position(position);
        shown["movers"] = game.movers().map(|mover| mover.to_string()).collect();
        shown["written"] = boards::moves(self.board, game.moves()).into();
        shown["legal"] = position.legal().iter().map(Cell::index).collect();
        Ok(shown)
    }

    /// The opponent's move, and what it thought. The opponent is the `model`, if there is one.
    pub fn reply(&self, model: Option<&Model>) -> Result<Value> {
        let position = *self.game()?.position();
        let Thought { moves, reason } =
            self.player(model)?.think(&position, Stop::never(), &mut Rng::new(self.seed))?;
        let played = moves.sample(&mut stream(self.seed, self.moves.len() as u64));
        let reason = reason.unwrap_or_default();
        let columns = thinking::columns(&reason);
        let name = |cell| self.board.cell_name(cell);
        let figures = |cell| {
            columns.iter().map(move |column| column.figures.get(&cell).cloned().unwrap_or_default())
        };
        let rows = thinking::ranked(&reason, Some(played))
            .into_iter()
            .take(MOVES_LISTED)
            .map(|cell| row![name(cell), ..figures(cell)]);
        let header = row!["move", ..columns.iter().map(|column| column.name.to_owned())];
        Ok(json!({
            "cell": played.index(),
            "text": format!("It played {}: {}.", name(played), reason.text),
            "position": view::position(&position),
            "choices": moves.cells().iter().map(Cell::index).collect_vec(),
            "figures": self.board.cells().iter().map(|cell| figures(cell).next()).collect_vec(),
            "key": columns.iter().map(|column| format!("{}: {}.", column.name, column.meaning)).join(" "),
            "heat": heat(&reason, self.board),
            "table": (!columns.is_empty()).then(|| table(&header, rows, 1)),
        }))
    }

    fn player(&self, model: Option<&Model>) -> Result<Player> {
        match model.and_then(|model| model.clone().on(self.board)) {
            Some(model) => Ok(model.as_opponent()),
            None => spec::player(&self.opponent, self.board),
        }
    }

    pub fn hint(&self) -> Result<Value> {
        let hint = Hint::find(self.game()?.position(), self.seed, Stop::never())?;
        Ok(
            json!({ "cells": hint.cells.iter().map(Cell::index).collect_vec(), "text": hint.text(|cell| self.board.cell_name(cell)) }),
        )
    }

    /// The move on which the game turned, in the form of a hint.
    pub fn cause(&self) -> Result<Value> {
        let winner = Mark::BOTH.into_iter().find(|mark| self.winner == Some(mark.to_string()));
        let game = self.game()?;
        let cause = Cause::find(game, winner.map(Outcome::Win), Stop::never())?;
        Ok(json!({
            "cells": Vec::from_iter(cause.cell().map(Cell::index)),
            "text": analysis::cause(&cause, |cell| self.board.cell_name(cell)).unwrap_or_default(),
            "number": cause.number(),
        }))
    }

    /// The value of each legal move, the best first.
    pub fn values(&self) -> Result<Value> {
        let found = Appraisal::of(*self.game()?.position(), Appraisal::BRIEF, Stop::never())?;
        let one = |(cell, value): (Cell, Valuation)| {
            let [word, sign] = [appraisal::word(value), appraisal::sign(value)];
            json!({ "cell": cell.index(), "word": word, "sign": sign, "proven": value.proven })
        };
        let proofs =
            format!("A word or a sign is the proven result with best play: {}.", appraisal::SIGNS);
        let key = row![
            ..(!found.known.after.is_empty()).then_some(proofs),
            ..(!found.estimates.is_empty()).then(|| appraisal::ESTIMATES.to_owned())
        ];
        Ok(
            json!({ "moves": Value::from_iter(found.ranked().into_iter().map(one)), "key": key.join(" ") }),
        )
    }
}

/// For each cell, from 0 to 1: how much of its attention a search or a policy gave it.
fn heat(Reason { visits, probabilities, .. }: &Reason, board: Board) -> Vec<f64> {
    let mut shares = vec![0.0; board.actions()];
    for (cell, share) in visits
        .iter()
        .map(|&(cell, count)| (cell, count.into()))
        .chain(probabilities.iter().copied())
    {
        shares[cell.index()] = share;
    }
    let most = shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    shares.into_iter().map(|share| (share / most).sqrt()).collect()
}

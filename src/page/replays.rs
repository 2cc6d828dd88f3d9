//! The data of `replay.js`. `page/scripts/types.js` describes each field.

use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::formats::logs::sample::SampledGame;
use crate::game::{Board, BySeat, Game, Position};
use crate::report::view;
use crate::wording::count;

/// Some games from a run's log.
pub fn replays(board: Board, games: &[SampledGame]) -> Value {
    let title = |SampledGame { number, names: BySeat([x, o]), game }: &SampledGame| {
        format!("Game {}, {}: {x} against {o}", count(*number), ending(game))
    };
    titled_replays(board, games.iter().map(|one| (title(one), one)))
}

/// Games share their positions, since a league on a small board meets the same ones again and again.
pub fn titled_replays<'a>(
    board: Board,
    games: impl Iterator<Item = (String, &'a SampledGame)>,
) -> Value {
    let mut positions: IndexSet<Position> = IndexSet::new();
    let replay = |(title, SampledGame { names, game, .. }): (String, &SampledGame)| {
        let met = game.steps().map(|(position, _)| position).chain([*game.position()]);
        json!({
            "title": title,
            "names": { "X": names.0[0], "O": names.0[1] },
            "cells": Value::from_iter(game.moves().iter().map(|cell| cell.index())),
            "places": Value::from_iter(met.map(|position| positions.insert_full(position).0)),
            "ending": ending(game),
        })
    };
    let games: Value = games.map(replay).collect();
    let positions: Value = positions.iter().map(view::position).collect();
    json!({ "shape": view::shape(board), "games": games, "positions": positions })
}

/// A game that stops short was lost by giving no legal move.
fn ending(game: &Game) -> String {
    game.outcome().map_or_else(
        || format!("{} forfeits", game.position().turn()),
        |outcome| outcome.to_string(),
    )
}

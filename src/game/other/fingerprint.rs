//! A checksum by which a model knows its game. Files hold it, so the way to work it out must never change.

use crate::game::key::mix;
use crate::game::{Board, Graph, Mark, Position};

/// A large game is known by this many games.
const GAMES: u64 = 100;

/// It covers every position of a small game, and a fixed sample of a large one's.
pub fn fingerprint(board: Board) -> String {
    let digest = match Graph::of(board) {
        Ok(graph) => graph.nodes().fold(0, |digest, node| {
            let children = graph.children(node).iter().map(|child| child.index() as u64);
            children.fold(add_position(digest, &graph.position(node)), mix)
        }),
        Err(_) => (0..GAMES).fold(0, |digest, game| add_game(mix(digest, game), board)),
    };
    format!("{digest:016x}")
}

/// The digest itself picks the moves, so that no library's random numbers come into it.
fn add_game(mut digest: u64, board: Board) -> u64 {
    let mut position = Position::new(board);
    loop {
        digest = add_position(digest, &position);
        let legal = position.legal();
        if legal.is_empty() {
            return digest;
        }
        position.advance(legal.nth((digest % legal.len() as u64) as usize));
    }
}

fn add_position(digest: u64, position: &Position) -> u64 {
    let digest = mix(digest, position.key().digest());
    if let Some(outcome) = position.outcome() {
        return mix(digest, outcome.score(Mark::X) as u64);
    }
    let moves = position.legal().iter().map(|cell| cell.index() as u64);
    let features = position.features().into_iter().map(|feature| feature.to_bits().into());
    moves.chain(features).fold(digest, mix)
}

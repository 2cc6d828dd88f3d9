//! A few games from a run's own log, without reading it all: it may hold billions.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::formats::csv::write::original_text;
use crate::game::{Board, BySeat, Game};

/// So many bytes hold several games, even on the largest board.
const WINDOW: u64 = 1 << 14;

pub struct SampledGame {
    pub number: u64,
    pub names: BySeat<String>,
    pub game: Game,
}

/// The first game, the last, and others at even steps between them: up to `count` in all.
pub fn spread(path: &Path, board: Board, count: usize) -> Result<Vec<SampledGame>> {
    let pick = |step: usize| {
        let share = step as f64 / (count - 1) as f64;
        let games = games_in(&window(path, share)?, board);
        let place = share * games.len().saturating_sub(1) as f64;
        Ok(games.into_iter().nth(place.round() as usize))
    };
    let games: Vec<_> = (0..count).map(pick).try_collect().map_err(Error::io("read", path))?;
    Ok(games.into_iter().flatten().unique_by(|logged| logged.number).collect())
}

/// The bytes at this share of the way through a file.
fn window(path: &Path, share: f64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    let start = share * file.metadata()?.len().saturating_sub(WINDOW) as f64;
    file.seek(SeekFrom::Start(start as u64))?;
    file.take(WINDOW).read_to_end(&mut bytes).map(|_| bytes)
}

fn games_in(window: &[u8], board: Board) -> Vec<SampledGame> {
    // The first line is the header, or has lost its start. One that has lost its end has no result.
    let rows = window.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    let game = |(number, x, o, moves, result): (u64, String, String, String, String)| {
        let cells = moves.split(' ').map(|number| board.cell(number.parse().ok()?));
        let game = Game::from_moves(board, &cells.collect::<Option<Vec<_>>>()?).ok()?;
        let names = BySeat([x, o].map(|name| original_text(&name).to_owned()));
        (game.outcome()?.word() == result).then_some(SampledGame { number, names, game })
    };
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(rows);
    reader.into_deserialize().flatten().filter_map(game).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::logs::write::LogWriter;
    use crate::game::PlayedGame;
    use crate::testing::game;

    fn sample_of(games: u64) -> Vec<SampledGame> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let won = game("1 4 2 5 3");
        let mut log = LogWriter::at(file.path(), 0, Board::default()).unwrap();
        for number in 1..=games {
            let names = BySeat(["=a,\"b", "c"]);
            let outcome = won.outcome().unwrap();
            log.write(number, PlayedGame { names, game: &won, outcome }).unwrap();
        }
        log.sync().unwrap();
        spread(file.path(), Board::default(), 5).unwrap()
    }

    #[test]
    fn a_short_log_is_sampled_evenly_and_without_repeats() {
        for (games, numbers) in [(0, &[][..]), (1, &[1]), (2, &[1, 2]), (9, &[1, 3, 5, 7, 9])] {
            assert_eq!(sample_of(games).iter().map(|logged| logged.number).collect_vec(), numbers);
        }
    }

    #[test]
    fn a_long_log_gives_whole_games_from_its_first_to_its_last() {
        let sample = sample_of(9000);
        assert_eq!((sample.len(), sample[0].number, sample[4].number), (5, 1, 9000));
        assert!(sample[2].number.abs_diff(4500) < 100);
        for logged in sample {
            assert_eq!(logged.names.0, ["=a,\"b", "c"]);
            assert_eq!(logged.game.moves(), game("1 4 2 5 3").moves());
        }
    }
}

//! What `compare --out` saves.

use std::collections::HashMap;

use itertools::Itertools;

use crate::disk::atomic;
use crate::disk::folder::{Folder, GAMES, MATCHES, PAGE, RANKING};
use crate::error::Result;
use crate::formats::logs::sample::SampledGame;
use crate::formats::logs::write::LogWriter;
use crate::formats::matches;
use crate::game::{Board, BySeat, Game, PlayedGame};
use crate::judge::compare::{Comparison, Match, Tournament};
use crate::player::Player;
use crate::plot::heat_map;
use crate::report::cross_table::CrossTable;
use crate::spec::SharedLabels;
use crate::{page, progress};

/// All that it may write.
pub const FILES: [&str; 6] = [GAMES, MATCHES, RANKING, PAGE, "matches.png", "matches.svg"];

/// A larger heat map could not be read.
const MOST_DRAWN: usize = 64;

/// Without a folder it keeps nothing.
pub struct Saver<'a> {
    folder: Option<&'a Folder>,
    board: Board,
    /// It is opened by its first game, so that an exact comparison leaves none.
    log: Option<LogWriter>,
    played: u64,
    first_games: HashMap<[String; 2], Game>,
}

impl<'a> Saver<'a> {
    pub fn new(folder: Option<&'a Folder>, board: Board) -> Self {
        Self { folder, board, log: None, played: 0, first_games: HashMap::new() }
    }

    pub fn add(&mut self, played: PlayedGame<'_>) -> Result<()> {
        let Some(folder) = self.folder else { return Ok(()) };
        let log = match &mut self.log {
            Some(log) => log,
            None => self.log.insert(LogWriter::at(&folder.file(GAMES), 0, self.board)?),
        };
        self.first_games
            .entry(played.names.0.map(str::to_owned))
            .or_insert_with(|| played.game.clone());
        self.played += 1;
        log.write(self.played, played)
    }

    pub fn save(
        mut self,
        comparison: &Comparison,
        tournament: &Tournament<'_>,
        remarks: &[String],
        svg: bool,
    ) -> Result<()> {
        let Some(folder) = self.folder else { return Ok(()) };
        self.log.as_mut().map(LogWriter::sync).transpose()?;
        matches::save(&folder.file(MATCHES), &comparison.matches)?;
        matches::save_ranking(&folder.file(RANKING), comparison)?;
        let labels = SharedLabels::of(tournament.players.iter().map(Player::name));
        let shared = comparison.renamed(|name| labels.get(name));
        if tournament.players.len() <= MOST_DRAWN {
            heat_map::of(&CrossTable::new(&shared.matches), self.board)
                .save(&folder.file("matches"), svg)?;
        }
        let mut games = self.games_to_replay(comparison, tournament)?;
        for name in games.iter_mut().flat_map(|game| &mut game.names.0) {
            *name = labels.get(name);
        }
        let remarks = remarks.iter().map(|remark| labels.in_text(remark)).collect_vec();
        let page = page::of_league(&shared, &games, &remarks)?;
        atomic::write(&folder.file(PAGE), page.as_bytes())?;
        folder.finish()?;
        progress::note(format!("Files are in {}; open {PAGE} there", folder.path().display()));
        Ok(())
    }

    /// One for each pair. Those with an exact result have played none yet.
    fn games_to_replay(
        &mut self,
        comparison: &Comparison,
        tournament: &Tournament<'_>,
    ) -> Result<Vec<SampledGame>> {
        let place =
            |name: &String| tournament.players.iter().position(|player| player.name() == name);
        let exact = comparison.matches.iter().filter(|pair| pair.exact);
        let pairs = exact.filter_map(|pair| Some([place(&pair.x)?, place(&pair.o)?])).collect_vec();
        Tournament { games: Some(1), ..*tournament }.play(&pairs, &mut |played| {
            self.first_games.insert(played.names.0.map(str::to_owned), played.game.clone());
            Ok(())
        })?;
        let game_of = |Match { x, o, .. }: &Match| {
            let (names, game) = self.first_games.remove_entry(&[x.clone(), o.clone()])?;
            Some(SampledGame { number: 1, names: BySeat(names), game })
        };
        Ok(comparison.matches.iter().filter_map(game_of).collect())
    }
}

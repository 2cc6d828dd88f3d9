//! `noughts policy`

use super::{Setup, output};
use crate::error::{Result, usage};
use crate::game::Position;
use crate::game::graph::Graph;
use crate::player::{Player, PolicyTable};
use crate::progress;
use crate::roster::{self, Named};
use crate::store::policy_csv;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (table, _) = tabulate(&arguments.player, &arguments.setup)?;
    policy_csv::write(&table, std::io::stdout().lock()).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(source) => output::failed(source),
        other => output::failed(std::io::Error::other(format!("{other:?}"))),
    })
}

/// A player's answers in every position, and for a program, one where its answers differ.
pub fn tabulate(name: &str, setup: &Setup) -> Result<(PolicyTable, Option<Position>)> {
    let (board, Named { player, .. }) = roster::player(name, setup.board, setup.timeout())?;
    match player {
        Player::Policy(policy) => Ok((PolicyTable::of(policy.as_ref(), Graph::of(board)?)?, None)),
        Player::Program(program) => {
            let survey = program.survey(Graph::of(board)?)?;
            if let Some(position) = survey.wavers_at {
                progress::note(format!(
                    "`{name}` answered {position} differently on a second asking, so this result \
                     is not exact: it rests on the answers seen. For an exact one, have the \
                     program list all the cells that it might choose, as in `1 3 7 9`."
                ));
            }
            Ok((survey.table, survey.wavers_at))
        }
        Player::Search(_) => Err(usage!(
            "`{name}` searches at random, so it has no exact policy; `noughts \
             compare` samples its games"
        )),
    }
}

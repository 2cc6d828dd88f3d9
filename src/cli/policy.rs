//! `noughts policy`

use super::{Setup, output};
use crate::error::{Result, usage};
use crate::game::graph::Graph;
use crate::judge::survey::Survey;
use crate::progress;
use crate::roster;
use crate::search::Stop;
use crate::store::policy_csv;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Survey { table, .. } = tabulate(&arguments.player, &arguments.setup)?;
    policy_csv::write(&table, std::io::stdout().lock()).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(source) => output::failed(source),
        other => output::failed(std::io::Error::other(format!("{other:?}"))),
    })
}

/// A player's answers in every position, and for a program, one where its answers differ.
pub fn tabulate(name: &str, setup: &Setup) -> Result<Survey> {
    let (board, player) = roster::player(name, setup.board, setup.timeout())?;
    if player.policy().is_none() && !player.is_program() {
        return Err(usage!(
            "`{name}` searches at random, so it has no exact policy; `noughts compare` samples its \
             games"
        ));
    }
    let survey = Survey::of(&player, Graph::of(board)?, &Stop::new())?;
    if let Some(position) = survey.wavers_at {
        progress::note(format!(
            "`{name}` answered {position} differently on a second asking, so this result is not \
             exact: it rests on the answers seen. For an exact one, have the program list all the \
             cells that it might choose, as in `1 3 7 9`."
        ));
    }
    Ok(survey)
}

//! Getting the players of a comparison ready. A submission that cannot play does not stop the rest.

use std::time::Duration;

use crate::cli::class;
use crate::error::{Error, Result};
use crate::game::{Board, Graph};
use crate::judge::compare::stand_in;
use crate::player::Player;
use crate::spec::{PlayerSpec, label_of};

/// On a larger board there are too many positions to ask about.
const MOST_TABULATED_CELLS: usize = 12;

#[derive(Default)]
pub struct Entrants {
    pub players: Vec<Player>,
    /// What went wrong with submissions.
    pub faults: Vec<String>,
    pub remarks: Vec<String>,
}

impl Entrants {
    pub fn start(
        names: &[String],
        specs: Vec<PlayerSpec>,
        board: Board,
        timeout: Duration,
    ) -> Result<Self> {
        let graph = (board.area() <= MOST_TABULATED_CELLS).then(|| Graph::of(board)).transpose()?;
        let start = |(name, spec): (&String, PlayerSpec)| {
            let is_submission = matches!(spec, PlayerSpec::Submission(..));
            match spec.start(name, board, timeout) {
                Ok(player) => Self::of(player, graph),
                Err(error @ Error::File { .. }) if is_submission && names.len() > 1 => Ok(Self {
                    faults: vec![format!("{} is left out: {error}", label_of(name))],
                    ..Self::default()
                }),
                Err(error) => Err(error),
            }
        };
        let on_every_core = specs.iter().any(|spec| matches!(spec, PlayerSpec::Submission(..)));
        let mut all = Self::default();
        for one in class::each(names.iter().zip(specs).collect(), on_every_core, start) {
            let Self { players, faults, remarks } = one?;
            all.players.extend(players);
            all.faults.extend(faults);
            all.remarks.extend(remarks);
        }
        if all.players.is_empty() {
            Err(Error::Failed(all.faults.join("\nerror: ")))
        } else {
            Ok(all)
        }
    }

    fn of(player: Player, graph: Option<&'static Graph>) -> Result<Self> {
        let submission = player.submission();
        let remark = |seat| {
            format!(
                "{} knows only how to be {seat}, so in the other seat it saw the marks swapped.",
                player.name()
            )
        };
        let remarks = submission.iter().filter_map(|own| own.only_seat).map(remark).collect();
        Ok(match graph.filter(|_| submission.is_some()) {
            Some(graph) => Self {
                players: vec![stand_in(&player, graph)?],
                faults: player.complaint().into_iter().collect(),
                remarks,
            },
            None => Self { players: vec![player], faults: Vec::new(), remarks },
        })
    }
}

//! Getting the players of a comparison ready. A submission that cannot play does not stop the rest.

use std::collections::BTreeMap;

use crate::error::{Error, Result};
use crate::game::{Board, Graph, Mark, Size};
use crate::judge::compare::stand_in;
use crate::parallel;
use crate::player::Player;
use crate::spec::{Launch, PlayerSpec, label_of};

#[derive(Default)]
pub struct Entrants {
    pub players: Vec<Player>,
    /// What went wrong with submissions.
    pub faults: Vec<String>,
    /// The players that know only one seat.
    pub single_seats: BTreeMap<String, Mark>,
}

impl Entrants {
    pub fn start(
        names: &[String],
        specs: Vec<PlayerSpec>,
        board: Board,
        launch: &Launch,
    ) -> Result<Self> {
        // On a larger board there are too many positions to ask about.
        let graph = (board.size() <= Size::Quick).then(|| Graph::of(board)).transpose()?;
        let start = |(name, spec): (&String, PlayerSpec)| {
            let is_submission = matches!(spec, PlayerSpec::Submission(..));
            match spec.start(name, board, launch).and_then(|player| Self::of(player, graph)) {
                Err(error @ Error::File { .. }) if is_submission && names.len() > 1 => Ok(Self {
                    faults: vec![format!("{} is left out: {error}", label_of(name))],
                    ..Self::default()
                }),
                other => other,
            }
        };
        let on_every_core = specs.iter().any(|spec| matches!(spec, PlayerSpec::Submission(..)));
        let jobs = if on_every_core { None } else { Some(1) };
        let mut all = Self::default();
        for one in parallel::jobs(names.iter().zip(specs), jobs, start)? {
            all.players.extend(one.players);
            all.faults.extend(one.faults);
            all.single_seats.extend(one.single_seats);
        }
        if all.players.is_empty() {
            Err(Error::Failed(all.faults.join("\nerror: ")))
        } else {
            Ok(all)
        }
    }

    fn of(player: Player, graph: Option<&'static Graph>) -> Result<Self> {
        let submission = player.submission();
        let only_seat = submission.iter().filter_map(|own| own.only_seat);
        let single_seats = only_seat.map(|seat| (player.name.clone(), seat)).collect();
        Ok(match graph.filter(|_| submission.is_some()) {
            Some(graph) => Self {
                players: vec![stand_in(&player, graph)?],
                faults: player.complaint().into_iter().collect(),
                single_seats,
            },
            None => Self { players: vec![player], faults: Vec::new(), single_seats },
        })
    }
}

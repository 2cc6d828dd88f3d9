//! `noughts explain`

use serde_json::{Value, json};

use super::Setup;
use super::output::{say, say_json};
use crate::error::Result;
use crate::game::{Cell, CellSet, Outcome, Position, board_of};
use crate::judge::Solver;
use crate::player::{Player, Thought};
use crate::random::stream;
use crate::report::boards::{self, Block};
use crate::report::text::{percent, signed};
use crate::roster::{self, Spec, trained_player};
use crate::search::Stop;

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture such as x../.o./..., or the moves so far such as "1 5"
    #[arg(allow_hyphen_values = true)]
    position: String,

    /// The players to ask [default: the rule players and a trained one]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// The seed of players that search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

/// A position with everything there is to say about it.
struct Explanation {
    position: Position,
    /// The result under best play, now and after each move. Missing if the board is too large.
    truth: Option<(Outcome, Vec<(Cell, Outcome)>)>,
    thoughts: Vec<(String, Thought)>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { position: text, players: mut typed, seed, json, setup } = arguments;
    let board = match setup.board {
        Some(board) => board,
        None => Spec::board_of_any(&typed)?.or(board_of(&text)).unwrap_or_default(),
    };
    let position = Position::parse(&text, board)?;
    if typed.is_empty() {
        let strong = trained_player(board, 400).unwrap_or("mcts-sharp:5000".to_owned());
        typed = vec!["corners".to_owned(), "forks".to_owned(), strong];
    }
    let (_, players) = roster::players(&typed, Some(board), setup.timeout())?;
    let moves = if position.outcome().is_none() { position.free() } else { CellSet::EMPTY };
    let think = |player: Player| {
        Ok((player.name.clone(), player.think(&position, &Stop::new(), &mut stream(seed, 0))?))
    };
    let explanation = Explanation {
        position,
        truth: Solver::if_possible(board).map(|solver| {
            (
                solver.value(&position),
                moves.iter().map(|cell| (cell, solver.value(&position.play(cell)))).collect(),
            )
        }),
        thoughts: players
            .into_iter()
            .filter(|_| !moves.is_empty())
            .map(think)
            .collect::<Result<_>>()?,
    };
    if json { say_json(&explanation.json()) } else { say(explanation.text()) }
}

impl Explanation {
    fn text(&self) -> String {
        let (position, me) = (&self.position, self.position.turn());
        let plain = boards::side_by_side(&[boards::grid(position, 3, |_| ".".to_owned())]);
        if let Some(outcome) = position.outcome() {
            return format!("{position}: the game is over: {outcome}.\n\n{plain}");
        }
        let mut text = format!("{position}: {me} to move. ");
        text += &match &self.truth {
            None => format!("{} is too large for true values.\n\n{plain}", position.board()),
            Some((value, after)) => {
                let words: Vec<_> = after
                    .iter()
                    .map(|&(cell, outcome)| (cell, outcome.seen_by(me).to_owned()))
                    .collect();
                let drawing = self.drawing(&format!("true value for {me}"), &words, CellSet::EMPTY);
                format!("With best play: {value}.\n\n{}", boards::side_by_side(&[drawing]))
            }
        };
        for (name, thought) in &self.thoughts {
            text += &format!("\n\n{}", self.describe(name, thought));
        }
        text
    }

    fn describe(&self, name: &str, Thought { moves, reason }: &Thought) -> String {
        let (board, chosen) = (self.position.board(), moves.cells());
        let list = |cells: CellSet| boards::one_of(cells.iter().map(|cell| board.cell_name(cell)));
        let mut text = format!("{name} plays {}", list(chosen));
        text.extend(reason.iter().map(|reason| format!(" ({})", reason.text)));
        text += &match self.mistakes(chosen).map(CellSet::non_empty) {
            None => ".".to_owned(),
            Some(None) => ". That is optimal.".to_owned(),
            Some(Some(wrong)) if wrong == chosen => ". That is a mistake.".to_owned(),
            Some(Some(wrong)) => format!(". Playing {} is a mistake.", list(wrong)),
        };
        let numbers = |values: &[(Cell, f64)]| -> Vec<_> {
            values.iter().map(|&(cell, value)| (cell, signed(value, 2))).collect()
        };
        let (values, averages) =
            reason.as_ref().map_or((&[][..], &[][..]), |reason| (&reason.values, &reason.averages));
        let drawings = match (values, averages) {
            ([], _) => vec![(
                "chance",
                moves.iter().map(|(cell, chance)| (cell, percent(chance))).collect(),
            )],
            (_, []) => vec![("its values", numbers(values))],
            _ => vec![("its worst cases", numbers(values)), ("its averages", numbers(averages))],
        };
        let drawings: Vec<Block> = drawings
            .iter()
            .map(|(caption, labels)| self.drawing(caption, labels, chosen))
            .collect();
        format!("{text}\n\n{}", boards::side_by_side(&drawings))
    }

    fn drawing(&self, caption: &str, labels: &[(Cell, String)], chosen: CellSet) -> Block {
        let label = |cell| match labels.iter().find(|(other, _)| *other == cell) {
            Some((_, label)) if chosen.contains(cell) => format!("[{label}]"),
            Some((_, label)) => label.clone(),
            None => ".".to_owned(),
        };
        [vec![caption.to_owned()], boards::grid(&self.position, 7, label)].concat()
    }

    /// Those of `cells` that change the game's value, if that is known.
    fn mistakes(&self, cells: CellSet) -> Option<CellSet> {
        let (value, after) = self.truth.as_ref()?;
        Some(
            cells
                & after
                    .iter()
                    .filter(|(_, outcome)| outcome != value)
                    .map(|&(cell, _)| cell)
                    .collect(),
        )
    }

    fn json(&self) -> Value {
        let (board, me) = (self.position.board(), self.position.turn());
        let by_cell = |values: &[(Cell, f64)]| -> serde_json::Map<_, _> {
            values.iter().map(|(cell, value)| (cell.to_string(), json!(value))).collect()
        };
        let player = |(name, Thought { moves, reason }): &(String, Thought)| {
            json!({
                "player": name,
                "moves": by_cell(&moves.iter().collect::<Vec<_>>()),
                "optimal": self.mistakes(moves.cells()).map(CellSet::is_empty),
                "reason": reason.as_ref().map(|reason| &reason.text),
                "values": reason.as_ref().map(|reason| by_cell(&reason.values)),
                "averages": reason.as_ref().map(|reason| by_cell(&reason.averages)),
            })
        };
        let scores = |after: &[(Cell, Outcome)]| -> Vec<_> {
            after.iter().map(|&(cell, end)| (cell, end.score(me).into())).collect()
        };
        json!({
            "position": self.position.to_string(),
            "board": board,
            "turn": self.position.outcome().is_none().then_some(me),
            "result": self.position.outcome().map(Outcome::word),
            "best_play": self.truth.as_ref().map(|(value, _)| value.word()),
            "true_values": self.truth.as_ref().map(|(_, after)| by_cell(&scores(after))),
            "players": self.thoughts.iter().map(player).collect::<Vec<_>>(),
        })
    }
}

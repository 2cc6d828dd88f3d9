//! Whose move is better, where two policies differ.

use serde::Serialize;

use crate::game::{BySeat, Node};
use crate::judge::best_response::best_scores;
use crate::judge::mistake::MistakeKind;
use crate::judge::tabular_policy::{NamedTable, TabularPolicy};
use crate::player::Moves;
use crate::solve::Solver;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    BothWrong,
    AWrong,
    BWrong,
    /// Both are safe, but one can score more against a rival.
    Trap,
    /// No move can save the game.
    Lost,
    /// Both moves are optimal.
    Taste,
    /// On a large game: neither move is proven wrong, and not both are proven optimal.
    Unproven,
}

impl Difference {
    /// Those that can be told without knowing every position.
    pub const OF_A_SAMPLE: [Self; 6] =
        [Self::BothWrong, Self::AWrong, Self::BWrong, Self::Lost, Self::Taste, Self::Unproven];
}

/// What one player does in a position.
#[derive(Serialize)]
pub struct Play {
    pub moves: Moves,
    pub reason: Option<String>,
    /// The worst of its moves, if that is a mistake.
    pub mistake: Option<MistakeKind>,
    /// The mover's score under best play, before that move and after it.
    #[serde(skip)]
    pub scores: [i8; 2],
}

#[derive(Clone, Serialize)]
pub struct Trap {
    /// The name of the player whose move scores more.
    pub by: String,
    pub rival: String,
    /// By how much, if both go on as well as a flawless player can.
    pub gain: f64,
}

/// Weighs one move against another.
pub struct Referee {
    solver: Solver,
    /// For each rival and seat, the most that flawless play scores from each position.
    rivals: Vec<(String, BySeat<Vec<f32>>)>,
}

impl Referee {
    pub fn new(solver: Solver, rivals: &[NamedTable]) -> Self {
        let rival = |(name, table): &NamedTable| {
            let scores =
                |seat| best_scores(&solver, table, seat).into_iter().map(|score| score as f32);
            (name.clone(), BySeat::from_fn(|seat| scores(seat).collect()))
        };
        Self { solver, rivals: rivals.iter().map(rival).collect() }
    }

    /// The verdict on a position in which two sides differ, and any trap.
    pub fn judge(&self, node: Node, sides: [&TabularPolicy<'_>; 2]) -> (Difference, Option<Trap>) {
        match sides.map(|side| !self.solver.approves(node, side.table.cells(node))) {
            [true, true] => return (Difference::BothWrong, None),
            [true, false] => return (Difference::AWrong, None),
            [false, true] => return (Difference::BWrong, None),
            [false, false] => {}
        }
        let seat = self.solver.graph().turn(node);
        let leads = self.rivals.iter().map(|(rival, scores)| {
            let [a, b] = sides
                .map(|side| side.table.expect(node, |child| scores[seat][child.index()].into()));
            (rival, a - b)
        });
        // Scores are kept at single precision.
        let leads = leads.filter(|(_, lead)| lead.abs() > 1e-6);
        let lead = leads.min_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let trap = lead.map(|(rival, lead)| Trap {
            by: sides[usize::from(lead < 0.0)].player.name.clone(),
            rival: rival.clone(),
            gain: lead.abs(),
        });
        let verdict = match trap {
            _ if self.solver.value_at(node).score(seat) < 0 => Difference::Lost,
            Some(_) => Difference::Trap,
            None => Difference::Taste,
        };
        (verdict, trap)
    }

    pub fn choice(&self, node: Node, side: &TabularPolicy<'_>) -> Play {
        let position = self.solver.graph().position(node);
        let moves = side.table.at(node);
        let graph = self.solver.graph();
        let score = |node| self.solver.value_at(node).score(position.turn());
        let graded = |cell| {
            Some((score(graph.play(node, cell)), MistakeKind::of(&self.solver, &position, cell)?))
        };
        let (after, mistake) = moves
            .cells()
            .iter()
            .filter_map(graded)
            .min_by_key(|&(after, kind)| (kind, after))
            .unzip();
        let scores = [score(node), after.unwrap_or(score(node))];
        Play { reason: side.reason(&position).map(|reason| reason.text), moves, mistake, scores }
    }
}

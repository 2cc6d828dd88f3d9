//! Can the attacker force a line? A depth-first search in which each proof names the cells that it
//! depends on, so that one proof answers all the moves elsewhere.

use multiversion::multiversion;

use super::answer::{Answer, Reach};
use super::maker_breaker::MakerBreakerGame;
use super::pairing::pairing;
use super::transposition::TranspositionTable;
use super::zone::Zone;
use crate::game::CellSet;

/// So many of the defender's best moves are tried for a pairing before any is searched.
const TRIED_FOR_A_PAIRING: usize = 8;

/// A quick look that often spares a search of everything.
const FORCING_MOVES: Reach = Reach::Threats { order: 1, moves: 8 };

/// What spares work. They are turned off only to test that no answer changes.
#[derive(Clone, Copy)]
pub struct Shortcuts {
    pub table: bool,
    /// Erdős and Selfridge: blocking the cell with the most potential stops lines whose potential
    /// is under 1 if the defender is to move, and so under ½ if the attacker is.
    pub potential: bool,
    pub pairings: bool,
    pub zones: bool,
    pub threats: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { table: true, potential: true, pairings: true, zones: true, threats: true }
    }
}

/// Each function gives `None` once the search has looked at all the positions that it may.
#[derive(Default)]
pub struct ProofSearch {
    /// How many it has looked at so far.
    pub positions: u64,
    pub shortcuts: Shortcuts,
    limit: u64,
    table: TranspositionTable,
}

impl ProofSearch {
    pub fn allow(&mut self, more_positions: u64) {
        self.limit = self.positions + more_positions;
    }
}

/// The attacker is to move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn attack(search: &mut ProofSearch, game: &MakerBreakerGame, reach: Reach) -> Option<Answer> {
    let MakerBreakerGame { free, attack, defence } = game;
    if let Some(cell) = (attack.within(1) & *free).first() {
        return Some(Answer::Wins(Some(cell), Zone::of(cell.into())));
    }
    let to_block = defence.within(1) & *free;
    if to_block.len() > 1 {
        return Some(Answer::Holds(game.live()));
    }
    if attack.cells.is_empty() || (search.shortcuts.potential && attack.potential < 0.5) {
        return Some(Answer::Holds(*free & attack.cells));
    }
    // The moves to try, how far to look after them, and the answer if none wins.
    let (mut untried, next, mut answer) = match reach {
        _ if !to_block.is_empty() => (to_block, reach, Answer::Holds(game.live())),
        Reach::Everything => (game.live(), reach, Answer::Holds(CellSet::EMPTY)),
        Reach::Threats { order, moves } => {
            let Some(threats) = (attack.within(moves.min(order + 1)) & *free).non_empty() else {
                return Some(Answer::Open);
            };
            (threats, Reach::Threats { order, moves: moves - 1 }, Answer::Open)
        }
    };
    let key = game.key();
    if let Some(known) = search.table.get(key, reach).filter(|_| search.shortcuts.table) {
        return Some(known);
    }
    if search.positions == search.limit {
        return None;
    }
    search.positions += 1;
    if reach == Reach::Everything {
        if search.shortcuts.pairings
            && let Some(pairs) = pairing(game)
        {
            return Some(Answer::Holds(pairs));
        }
        if search.shortcuts.threats
            && let win @ Answer::Wins(..) = self::attack(search, game, FORCING_MOVES)?
        {
            return Some(win);
        }
    }
    for cell in game.attacks(untried) {
        if !untried.contains(cell) {
            continue;
        }
        match (defend(search, &game.attacked(cell), next)?, &mut answer) {
            (Answer::Wins(_, zone), _) => {
                answer = Answer::Wins(Some(cell), zone | Zone::of(cell.into()));
                break;
            }
            (Answer::Holds(zone), Answer::Holds(all)) => {
                *all = *all | zone;
                untried = if search.shortcuts.zones { untried & zone } else { untried };
            }
            _ => answer = Answer::Open,
        }
    }
    search.table.insert(key, reach, answer);
    Some(answer)
}

/// The defender is to move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn defend(search: &mut ProofSearch, game: &MakerBreakerGame, reach: Reach) -> Option<Answer> {
    let MakerBreakerGame { free, attack: lines, defence } = game;
    if defence.fewest_gaps == Some(1) {
        return Some(Answer::Holds(game.live()));
    }
    if lines.cells.is_empty() || (search.shortcuts.potential && lines.potential < 1.0) {
        return Some(Answer::Holds(*free & lines.cells));
    }
    // What the attacker would do after a pass shows which moves could matter.
    let (mut untried, mut zone) = match ((lines.within(1) & *free).first(), reach) {
        (Some(threat), _) => (threat.into(), Zone::of(threat.into())),
        (None, Reach::Everything) => (game.live(), Zone::default()),
        (None, Reach::Threats { order: 1, .. }) => return Some(Answer::Open),
        (None, Reach::Threats { order, moves }) => {
            match attack(search, game, Reach::Threats { order: order - 1, moves })? {
                Answer::Wins(_, zone) if search.shortcuts.zones => {
                    (game.live() & zone.defences(), zone.after_a_spare_mark(game))
                }
                Answer::Wins(..) => (game.live(), Zone::default()),
                no_threat => return Some(no_threat),
            }
        }
    };
    let ranked = game.defences(untried);
    if reach == Reach::Everything && search.shortcuts.pairings && ranked.len() > 1 {
        for &cell in ranked.iter().take(TRIED_FOR_A_PAIRING) {
            if let Some(pairs) = pairing(&game.defended(cell)) {
                return Some(Answer::Holds(pairs.with(cell)));
            }
        }
    }
    for cell in ranked {
        if !untried.contains(cell) {
            continue;
        }
        let proof = match attack(search, &game.defended(cell), reach)? {
            Answer::Wins(_, proof) => proof,
            Answer::Holds(cells) => return Some(Answer::Holds(cells.with(cell))),
            Answer::Open => return Some(Answer::Open),
        };
        untried = untried - cell.into();
        zone = zone | proof;
        if search.shortcuts.zones && !(untried - proof.defences()).is_empty() {
            untried = untried & proof.defences();
            zone = zone | proof.after_a_spare_mark(game);
        }
    }
    Some(Answer::Wins(None, zone | Zone::of_counterattacks(game)))
}

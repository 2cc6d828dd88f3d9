//! Which reading a table has, or why it must be stated.
//!
//! The rules of the game strike out the spellings that do not fit. Of what remains, one reading is
//! the convention, and it stands only if no other makes sense too. How well a reading plays may
//! confirm the convention or stop it, but never puts another in its place.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::file::TableFile;
use super::listing::{Listing, Strays, Survey};
use super::reading::{Spelling, Stated, TableReading, Turns, Unlisted, ValuesFor};
use crate::error::{Error, Result};
use crate::game::{Mark, Node};
use crate::player::PolicyTable;
use crate::solve::Solver;
use crate::wording::shell_word;

/// Where two readings play unequally well in fewer positions, the table is too small to question.
const FEWEST_DIFFERENCES: usize = 10;
/// By so many standard errors the convention must play better than another reading.
const CONFIRMING_LEAD: f64 = 3.0;
const MOST_RIVALS_OFFERED: usize = 6;

pub struct Understood {
    pub reading: TableReading,
    pub policy: PolicyTable,
    pub strays: Strays,
}

pub fn reading_of(source: &TableFile<'_>, stated: &Stated) -> Result<Understood> {
    let mut conventions: Vec<Understood> = Vec::new();
    let mut rivals: Vec<Understood> = Vec::new();
    let mut tried = Vec::new();
    for listing in listings(source, stated)? {
        let Listing { spelling, turns, survey, .. } = &listing;
        for (unlisted, values) in worths(source, stated, &listing) {
            let reading = TableReading { spelling: *spelling, turns: *turns, values, unlisted };
            let strays = survey.strays(*turns);
            let own = Understood { reading, policy: listing.policy(&reading), strays };
            tried.push(reading);
            // No convention says where moves count from, what an unlisted one is worth, or whether
            // mirror images are left out.
            let convention = conventions.iter().find(|Understood { reading, .. }| {
                let worth = |own: Option<Unlisted>| own.unwrap_or(Unlisted::Never);
                worth(reading.unlisted) == worth(unlisted)
                    && reading.spelling.first == spelling.first
                    && reading.spelling.has_mirrors == spelling.has_mirrors
            });
            match convention {
                None => conventions.push(own),
                Some(convention) if is_confirmed(&convention.policy, &own.policy)? => {}
                Some(_) => rivals.push(own),
            }
        }
    }
    if !rivals.is_empty() {
        sort_by_skill(Solver::of(source.board())?, &mut rivals);
    }
    let mut remaining: Vec<Understood> = Vec::new();
    let most = conventions.len() + MOST_RIVALS_OFFERED;
    for own in conventions.into_iter().chain(rivals) {
        let is_new = !remaining.iter().any(|other| play_alike(&other.policy, &own.policy));
        remaining.extend((is_new && remaining.len() < most).then_some(own));
    }
    if remaining.len() > 1 {
        return Err(refusal(source, &remaining, &tried));
    }
    Ok(remaining.remove(0))
}

/// Whether there is any reading at all.
pub fn fits(source: &TableFile<'_>, stated: &Stated) -> bool {
    listings(source, stated).is_ok()
}

/// The table under each spelling that fits the rules, and each choice of turns. The usual come first.
fn listings(source: &TableFile<'_>, stated: &Stated) -> Result<Vec<Listing>> {
    let says_turns = source.names_movers();
    let is_settled = stated.turns.is_some() || says_turns || source.is_ours();
    let first_turns = stated.turns.or((!says_turns).then_some(Turns::Opens(Mark::X)));
    let mut listings = Vec::new();
    for listing in fitting_spellings(source, stated, first_turns)? {
        let spelling = listing.spelling;
        let choices = match is_settled {
            true => vec![first_turns],
            false => turns_shown(source, &listing.survey).into_iter().map(Some).collect(),
        };
        let mut at_hand = Some(listing);
        for turns in choices {
            match at_hand.take_if(|listing| listing.turns == turns) {
                Some(listing) => listings.push(listing),
                None => listings
                    .push(Listing::of(source, spelling, turns)?.map_err(|fault| fault.of(source))?),
            }
        }
    }
    Ok(listings)
}

fn fitting_spellings(
    source: &TableFile<'_>,
    stated: &Stated,
    turns: Option<Turns>,
) -> Result<Vec<Listing>> {
    fn choices<T: Copy>(stated: Option<T>, usual: T, other: Option<T>) -> Vec<T> {
        stated.map_or_else(|| std::iter::once(usual).chain(other).collect(), |stated| vec![stated])
    }
    let names_moves = source.layout.names_moves();
    let is_foreign = !source.is_ours();
    let has_mirrors = stated.has_mirrors.unwrap_or(false);
    let mut fitting = Vec::new();
    let mut faults = Vec::new();
    for (x, first, is_column_first, is_bottom_up) in iproduct!(
        choices(stated.x, 1, (is_foreign && source.has_numbered_boards()).then_some(0)),
        choices(stated.first, 1, names_moves.then_some(0)),
        choices(stated.is_column_first, false, source.names_pairs().then_some(true)),
        // Without gravity, rows from the bottom only mirror the game.
        choices(
            stated.is_bottom_up,
            false,
            (is_foreign && source.board().has_gravity()).then_some(true)
        ),
    ) {
        match Listing::of(
            source,
            Spelling { x, first, is_column_first, is_bottom_up, has_mirrors },
            turns,
        )? {
            Ok(listing) if listing.survey.has_few_strays(source) => fitting.push(listing),
            Ok(listing) => faults.extend(listing.survey.impossible.first),
            Err(fault) => faults.push(fault),
        }
    }
    let Some(fewest) = fitting.iter().map(|listing| listing.survey.taken_cells).min() else {
        // The spelling that lasts longest is the file's, and its fault the real one.
        let longest = faults.into_iter().min_by_key(|fault| Reverse(fault.line));
        return Err(longest.expect("a spelling that does not fit has a fault").of(source));
    };
    fitting.retain(|listing| listing.survey.taken_cells <= 2 * fewest);
    // Our own format counts from 1.
    if source.is_ours() && fitting[0].spelling.first == 1 {
        fitting.retain(|listing| listing.spelling.first == 1);
    }
    let may_have_mirrors = |listing: &&Listing| {
        stated.has_mirrors.is_none()
            && is_foreign
            && listing.survey.lacks_mirror_images(source.graph)
    };
    let mirrored = fitting.iter().filter(may_have_mirrors);
    let mirrored = mirrored.map(|own| Spelling { has_mirrors: true, ..own.spelling }).collect_vec();
    for spelling in mirrored {
        fitting.extend(Listing::of(source, spelling, turns)?);
    }
    Ok(fitting)
}

/// Whose turns the rows can be for, by the counts of their marks. The convention comes first.
fn turns_shown(source: &TableFile<'_>, Survey { opened_by, .. }: &Survey) -> Vec<Turns> {
    let may_open = |&mark: &Mark| opened_by[mark] || !opened_by[mark.other()];
    // With an odd number of marks the opener has just moved, and the other is about to.
    let has_odd_boards = |&mover: &Mark| {
        opened_by[if source.layout.is_of_afterstates() { mover } else { mover.other() }]
    };
    let openers = Mark::BOTH.into_iter().filter(may_open).map(Turns::Opens);
    openers.chain(Mark::BOTH.into_iter().filter(has_odd_boards).map(Turns::Always)).collect()
}

/// What an unlisted move may be worth, and whose the values may be. Those that the finished boards
/// bear out come first.
fn worths(
    source: &TableFile<'_>,
    stated: &Stated,
    listing: &Listing,
) -> Vec<(Option<Unlisted>, Option<ValuesFor>)> {
    if !source.is_greedy {
        return vec![(None, None)];
    }
    let unlisted = match stated.unlisted {
        _ if !listing.values.has_gaps() => vec![None],
        Some(own) => vec![Some(own)],
        None => listing.values.usual_worths().into_iter().map(Some).collect(),
    };
    let mut values = stated.values.map_or(ValuesFor::ALL.to_vec(), |own| vec![own]);
    values.sort_by_cached_key(|&values| !listing.values.endings_bear_out(values));
    iproduct!(unlisted, values.into_iter().map(Some)).collect()
}

/// A paired test, over the positions, of how likely each is to make an optimal move.
fn is_confirmed(convention: &PolicyTable, rival: &PolicyTable) -> Result<bool> {
    let solver = Solver::of(convention.graph().board())?;
    let lead = |node| optimal_share(solver, convention, node) - optimal_share(solver, rival, node);
    let leads =
        solver.graph().unfinished().map(lead).filter(|lead| lead.abs() > 1e-9).collect_vec();
    let error = leads.iter().map(|lead| lead * lead).sum::<f64>().sqrt();
    Ok(leads.len() < FEWEST_DIFFERENCES || leads.iter().sum::<f64>() >= CONFIRMING_LEAD * error)
}

fn optimal_share(solver: Solver, policy: &PolicyTable, node: Node) -> f64 {
    let optimal = solver.optimal_cells(node);
    let moves = policy.at_or_any(node);
    moves
        .iter()
        .filter(|&(cell, _)| optimal.contains(cell))
        .map(|(_, probability)| probability)
        .sum()
}

fn play_alike(one: &PolicyTable, other: &PolicyTable) -> bool {
    one.graph().unfinished().all(|node| one.at_or_any(node) == other.at_or_any(node))
}

/// This only orders what is offered.
fn sort_by_skill(solver: Solver, readings: &mut [Understood]) {
    readings.sort_by_cached_key(|own| {
        let shares =
            solver.graph().unfinished().map(|node| optimal_share(solver, &own.policy, node));
        Reverse(shares.sum::<f64>().round() as u64)
    });
}

/// Offers the readings that remain, each as a name that can be pasted.
fn refusal(source: &TableFile<'_>, remaining: &[Understood], tried: &[TableReading]) -> Error {
    let offer = |own: &Understood| {
        let [stated, meaning] = own.reading.in_words(tried);
        let prefix = if source.is_greedy { "greedy:" } else { "" };
        let name = format!("{prefix}{}:{stated}", source.file.path.display());
        format!("\n  {}\n      {meaning}", shell_word(&name).unwrap_or(name))
    };
    let problem = "it can be read in several ways, which play differently. Name the one that its program uses:";
    Error::file(&source.file.path, format!("{problem}{}", remaining.iter().map(offer).join("")))
}

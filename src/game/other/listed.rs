//! A game whose positions were listed by rules in another language. Its own rules only look them up.

use rustc_hash::FxHashMap;

use crate::game::{Cell, CellSet, Mark, Outcome, Rules, State};

/// A state's `extra` is the index of its position.
pub struct ListedGame {
    pub name: String,
    pub about: String,
    pub actions: usize,
    pub positions: Vec<ListedPosition>,
    /// If the rules give no features: the index of one for each symbol that a picture has.
    pub symbols: FxHashMap<PlacedSymbol, usize>,
}

#[derive(PartialEq)]
pub struct ListedPosition {
    pub mover: Mark,
    pub outcome: Option<Outcome>,
    /// Each legal move, in order, with the index of the position that it leads to.
    pub moves: Box<[(Cell, u32)]>,
    pub picture: Box<str>,
    pub features: Box<[f32]>,
}

/// A picture's line, column and character.
type PlacedSymbol = (usize, usize, char);

impl ListedGame {
    /// Numbers the symbols that some pictures have and others lack. The rest tell a network nothing.
    pub fn index_symbols(&mut self) {
        if !self.positions[0].features.is_empty() {
            return;
        }
        let unfinished = || self.positions.iter().filter(|position| position.outcome.is_none());
        let mut counts = FxHashMap::<PlacedSymbol, usize>::default();
        for symbol in unfinished().flat_map(|position| symbols(&position.picture)) {
            *counts.entry(symbol).or_default() += 1;
        }
        let all = unfinished().count();
        let mut telling: Vec<_> = counts.into_iter().filter(|&(_, count)| count < all).collect();
        telling.sort_unstable();
        self.symbols = telling.into_iter().map(|(symbol, _)| symbol).zip(0..).collect();
    }

    fn state(&self, index: u32) -> State {
        State { mover: self.positions[index as usize].mover, extra: index, ..State::EMPTY }
    }

    fn position(&self, state: &State) -> &ListedPosition {
        &self.positions[state.extra as usize]
    }
}

fn symbols(picture: &str) -> impl Iterator<Item = PlacedSymbol> {
    let placed = picture.lines().enumerate().flat_map(|(line, text)| {
        text.chars().enumerate().map(move |(column, symbol)| (line, column, symbol))
    });
    placed.filter(|&(.., symbol)| symbol != ' ')
}

impl Rules for ListedGame {
    fn name(&self) -> &str {
        &self.name
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn actions(&self) -> usize {
        self.actions
    }

    fn is_small(&self) -> bool {
        true
    }

    fn start(&self) -> State {
        self.state(0)
    }

    fn legal(&self, state: &State) -> CellSet {
        self.position(state).moves.iter().map(|&(action, _)| action).collect()
    }

    fn play(&self, state: &State, action: Cell) -> State {
        let moves = &self.position(state).moves;
        self.state(moves[moves.partition_point(|&(earlier, _)| earlier < action)].1)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.position(state).outcome
    }

    fn show(&self, state: &State) -> String {
        self.position(state).picture.to_string()
    }

    fn features(&self, state: &State) -> Vec<f32> {
        let position = self.position(state);
        if !position.features.is_empty() {
            return position.features.to_vec();
        }
        let mut features = vec![0.0; self.symbols.len()];
        for index in symbols(&position.picture).filter_map(|symbol| self.symbols.get(&symbol)) {
            features[*index] = 1.0;
        }
        features.extend(Mark::BOTH.map(|mark| f32::from(mark == position.mover)));
        features
    }
}

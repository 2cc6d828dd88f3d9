//! Looking ahead by the rules.
//!
//! [`mcts`] searches a tree and [`mcgs`] a graph. Both choose moves by [`puct`], and ask an
//! [`Evaluator`] about new positions. The graph search also looks for [`forced`] wins: by [`vcf`] and
//! [`vct`] in gomoku, and by [`only_moves`] under any rule.

mod budget;
mod evaluator;
mod forced;
mod mcgs;
mod mcts;
mod only_moves;
mod playout;
mod proof;
mod puct;
mod result;
mod searcher;
mod tree_node;
mod vcf;
mod vct;
mod zobrist;

pub use budget::{Budget, MOST_SIMULATIONS};
pub use evaluator::{Evaluator, LOGIT_RANGE, Leaf};
pub use mcgs::{Mcgs, ReusingMcgs, Tactics};
pub use mcts::Mcts;
pub use result::SearchResult;
pub use searcher::{Query, Searcher};

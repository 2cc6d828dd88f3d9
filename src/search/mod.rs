//! Looking ahead by the rules. [`mcts`] searches a tree and [`mcgs`] a graph, and both ask an
//! [`Evaluator`] about new positions. [`vcf`] and [`vct`] follow threats in gomoku,
//! and [`only_moves`] under any rule.

mod budget;
mod evaluator;
mod mcgs;
mod mcts;
mod only_moves;
mod playout;
mod puct;
mod result;
mod tree_node;
mod vcf;
mod vct;
mod zobrist;

pub use budget::{Budget, MOST_SIMULATIONS, Query, Stop};
pub use evaluator::{Evaluator, LOGIT_RANGE, Leaf};
pub use mcgs::{Mcgs, ReusingMcgs};
pub use mcts::Mcts;
pub use result::{SearchResult, Searcher};

//! From a graph's inputs to what the network is shown.

use super::graph::{OnnxGraph, Port, Wire};
use super::proto::ElementType;
use super::turning::{self, Turning};
use super::{features, ultimate};
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cube, LARGEST_AREA, Mark, Position, State};
use crate::network::{Inputs, Layout};
use crate::random::Rng;
use crate::wording::Setting;

/// The random games in which a game's own way of turning a state is checked.
const GAMES_CHECKED: usize = 20;

const EXTRA_BITS: usize = u32::BITS as usize;

/// A position, with a 1 or a 0 for each cell.
#[derive(Clone, Copy)]
pub struct Planes<'g> {
    pub mine: Wire<'g>,
    pub theirs: Wire<'g>,
    /// For each action.
    pub legal: Wire<'g>,
    /// One number for each position.
    pub o_moves: Wire<'g>,
}

pub struct Shown<'g> {
    /// Of the position as it has been turned.
    pub features: Wire<'g>,
    /// Of the position as it was given.
    pub legal: Wire<'g>,
    /// The output that stands for each move, if the position has been turned.
    pub outputs_of_moves: Option<Wire<'g>>,
    pub caveat: Option<&'static str>,
}

pub fn show<'g>(graph: &'g OnnxGraph, layout: &Layout) -> Result<Shown<'g>> {
    let Layout { board, inputs, .. } = *layout;
    let no_bits =
        |planes: Planes<'g>| planes.o_moves * graph.floats(&[EXTRA_BITS], [0.0; EXTRA_BITS]);
    Ok(match (board.source().as_str(), inputs) {
        _ if board.has_lines() => turned(of_k_in_a_row(graph, board), layout, None, |planes| {
            features::of_k_in_a_row(planes, board, inputs)
        }),
        ("ultimate", _) => {
            let planes = with_legal_moves(graph, board);
            let tie_break = Some(ultimate::tie_break(graph));
            let shown = turned(planes, layout, tie_break, |planes| match inputs {
                Inputs::Cells => features::raw(planes, ultimate::extra_bits(planes)),
                _ => ultimate::features(planes),
            });
            Shown { caveat: (inputs == Inputs::Cells).then_some(ultimate::CAVEAT), ..shown }
        }
        ("3x3x3" | "4x4x4", _) => {
            turned(with_legal_moves(graph, board), layout, None, |planes| match inputs {
                Inputs::Cells => features::raw(planes, no_bits(planes)),
                _ => features::of_cube(planes, &Cube::new(board.width()).lines(), board),
            })
        }
        (_, Inputs::Features) if board.has_own_features() => of_own_features(graph, layout)?,
        _ => of_raw_features(graph, layout)?,
    })
}

/// Turns the position if the network wants that, and then works out its `features`.
fn turned<'g>(
    planes: Planes<'g>,
    layout: &Layout,
    tie_break: Option<Wire<'g>>,
    features: impl Fn(Planes<'g>) -> Wire<'g>,
) -> Shown<'g> {
    let board = layout.board;
    let turning =
        is_turned(layout).then(|| turning::canonical(planes, board, cells(board), tie_break));
    Shown {
        features: features(turning.map_or(planes, |turning| turning.planes)),
        legal: planes.legal,
        outputs_of_moves: turning.map(|Turning { cells, .. }| cells),
        caveat: None,
    }
}

fn is_turned(layout: &Layout) -> bool {
    layout.symmetry && layout.board.symmetries().len() > 1
}

/// The length of a plane of marks.
fn cells(board: Board) -> usize {
    if board.grid().is_some() { board.area() } else { LARGEST_AREA }
}

/// The `N` planes of an environment's observation.
fn grid_input<'g, const N: usize>(
    graph: &'g OnnxGraph,
    board: Board,
    meaning: &'static str,
) -> [Wire<'g>; N] {
    let shape = vec![board.height(), board.width(), N];
    let port = Port { name: "observation", element_type: ElementType::Int8, shape, meaning };
    let numbers = graph.input(port).flattened();
    std::array::from_fn(|plane| numbers.at((0..board.area()).map(|cell| N * cell + plane)))
}

fn features_input<'g>(graph: &'g OnnxGraph, layout: &Layout, meaning: &'static str) -> Wire<'g> {
    let shape = vec![layout.inputs.size(layout.board)];
    graph.input(Port { name: "observation", element_type: ElementType::Float32, shape, meaning })
}

fn action_mask(graph: &OnnxGraph, board: Board) -> Wire<'_> {
    let shape = vec![board.actions()];
    let meaning = "1 for each legal action";
    graph.input(Port { name: "action_mask", element_type: ElementType::Int8, shape, meaning })
}

/// Where the players take turns and no mark is removed, O is to move if it has fewer marks.
fn planes<'g>(mine: Wire<'g>, theirs: Wire<'g>, legal: Wire<'g>) -> Planes<'g> {
    Planes { mine, theirs, legal, o_moves: mine.sum().is_below(theirs.sum()) }
}

fn of_k_in_a_row(graph: &OnnxGraph, board: Board) -> Planes<'_> {
    let meaning = "for each cell, the mark of the player to move and then the other's";
    let [mine, theirs] = grid_input(graph, board, meaning);
    let free = (mine + theirs).is_zero();
    let legal = if board.restricts(Mark::X) {
        // Renju's ban on a double three is recursive, so no fixed number of steps can work it out.
        action_mask(graph, board)
    } else if board.has_gravity() {
        let below =
            |cell| Vec::from_iter(Some(cell + board.width()).filter(|&at| at < board.area()));
        let below: Vec<_> = (0..board.area()).map(below).collect();
        free * free.sum_in(&below, board.area()).is_zero()
    } else {
        free
    };
    planes(mine, theirs, legal)
}

fn with_legal_moves(graph: &OnnxGraph, board: Board) -> Planes<'_> {
    let meaning =
        "for each cell, the mark of the player to move, the other's, and whether it is legal";
    let [mine, theirs, legal] = grid_input(graph, board, meaning);
    planes(mine, theirs, legal)
}

/// A game's own features are its own code, and tell neither its legal moves nor its mirror images.
fn of_own_features<'g>(graph: &'g OnnxGraph, layout: &Layout) -> Result<Shown<'g>> {
    if is_turned(layout) {
        return Err(cannot_turn(layout.board));
    }
    let features = features_input(graph, layout, "the game's features");
    let legal = action_mask(graph, layout.board);
    Ok(Shown { features, legal, outputs_of_moves: None, caveat: None })
}

/// They are laid out as [`Position::raw_features`] has them.
fn of_raw_features<'g>(graph: &'g OnnxGraph, layout: &Layout) -> Result<Shown<'g>> {
    let board = layout.board;
    if is_turned(layout) && !turns_only_marks(board) {
        return Err(cannot_turn(board));
    }
    let meaning = "the marks of the player to move, the other's, the legal moves, the 32 bits of `extra`, \
                   and whether O is to move";
    let input = features_input(graph, layout, meaning);
    let mut end = 0;
    let lengths = [cells(board), cells(board), board.actions(), EXTRA_BITS, 1];
    let [mine, theirs, legal, extra, o_moves] = lengths.map(|length| {
        end += length;
        input.at(end - length..end)
    });
    let planes = Planes { mine, theirs, legal, o_moves };
    Ok(turned(planes, layout, None, |planes| features::raw(planes, extra)))
}

fn turns_only_marks(board: Board) -> bool {
    let mut rng = Rng::new(1);
    let is_plain = |position: Position| {
        let state = position.state();
        board.symmetries().iter().all(|turn| {
            turn.position(&position).state()
                == State { x: turn.cells(state.x), o: turn.cells(state.o), ..state }
        })
    };
    (0..GAMES_CHECKED).all(|_| Position::new(board).random_game(&mut rng).all(is_plain))
}

fn cannot_turn(board: Board) -> Error {
    usage!(
        "this model turns each position before it looks, which for {board} takes the game's own code; \
         train it with {} false to export it",
        Setting("symmetry")
    )
}

use rand::RngExt;

use super::PatternNetwork;
use super::block::ResidualBlock;
use super::pattern_ids::{PatternIds, PatternReader};
use crate::game::{Board, Position};
use crate::network::{Inputs, Layout, PolicyValueNetwork, Prediction, Sample};
use crate::nn::{Vector, Weights};
use crate::random::Rng;
use crate::testing::random_positions;

/// An untrained network with weights large enough for every part to matter.
fn untrained(board: &str) -> (PatternNetwork, Layout) {
    let mut layout = Layout::new(
        board.parse().unwrap(),
        Inputs::Patterns,
        [64, 64],
        PatternNetwork::HEAD_OUTPUTS,
    );
    layout.blocks = 2;
    layout.max_pooling = true;
    let mut rng = Rng::new(1);
    let mut network = PatternNetwork::untrained(&layout, &mut rng);
    for weight in network.blocks.iter_mut().flat_map(ResidualBlock::parameters_mut).flatten() {
        *weight += rng.random_range(-0.1..0.1);
    }
    network
        .body
        .message_embeddings
        .iter_mut()
        .chain(&mut network.body.cell_embeddings)
        .for_each(|row| *row = *row * 5.0);
    (network, layout)
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let (network, layout) = untrained("7x6k4-renju");
    let position = random_positions(layout.board).nth(11).unwrap();
    let policy = position.free().iter().step_by(9).take(2).map(|cell| (cell, 0.5)).collect();
    let samples = [Sample { key: position.key(), policy, value: 0.5 }].into();
    let mut workspace = network.workspace(&layout, 3);
    let gradient = network
        .gradient(&layout, &samples, 2.0, &mut workspace, &mut Rng::new(1))
        .by_parameter
        .clone();

    let lengths = network.body.tables().map(|table| table.len() * Vector::WIDTH);
    let gradients: Vec<f32> = gradient.parameters().flatten().map(|sum| sum / 3.0).collect();
    let mut first = 0;
    let of_a_block = [Vector::WIDTH, 1, 1, 1, 12].map(|rows| rows * Vector::WIDTH);
    let lengths = [lengths, of_a_block, of_a_block].concat();
    for length in lengths.into_iter().chain(network.head.parameters().map(<[f32]>::len)) {
        let steepest = (first..first + length)
            .max_by(|&a, &b| gradients[a].abs().total_cmp(&gradients[b].abs()))
            .unwrap();
        let mut nudged = |step| {
            let mut network = network.clone();
            *network.parameters_mut().flatten().nth(steepest).unwrap() += step;
            network.gradient(&layout, &samples, 2.0, &mut workspace, &mut Rng::new(1)).loss
        };
        // A longer step would cross the kinks of the ReLUs and the maxima.
        let measured = (nudged(0.0005) - nudged(-0.0005)) / 0.001;
        let gradient = gradients[steepest];
        assert!(
            gradient != 0.0 && (measured / gradient - 1.0).abs() < 0.05,
            "{steepest}: {measured}, {gradient}"
        );
        first += length;
    }
}

#[test]
fn it_sees_every_mirror_image_alike() {
    for board in ["15x15", "20x20", "9x9-exact", "9x9-renju", "9x6k4", "3x3", "12x12k7"] {
        let (network, layout) = untrained(board);
        for position in random_positions(layout.board).step_by(7).take(10) {
            let Prediction { policy, value } = network.predict(&layout, &position);
            for turn in layout.board.symmetries() {
                let Prediction { policy: turned, value: turned_value } =
                    network.predict(&layout, &turn.position(&position));
                assert!((value - turned_value).abs() < 1e-4);
                for &(cell, probability) in &policy {
                    let probability_there =
                        turned.iter().find(|other| other.0 == turn.cell(cell)).unwrap().1;
                    assert!((probability_there / probability - 1.0).abs() < 1e-3, "{position}");
                }
            }
        }
    }
}

#[test]
fn a_pattern_id_tells_apart_what_a_line_could_use_and_nothing_else() {
    let board: Board = "15x15".parse().unwrap();
    let along_the_row = |moves, name| {
        let position = Position::parse(moves, board).unwrap();
        let cell = board.parse_cell(name).unwrap();
        let mut patterns = [[0; 4]; _];
        PatternReader::new(board).read(&position, 0, &[cell], &mut patterns);
        patterns[cell.index()][0]
    };
    let beside_two = along_the_row("f8 a1 g8 a2", "h8");
    assert_eq!(beside_two, along_the_row("i3 a1 j3 a2", "h3"), "shifted and mirrored");
    assert_ne!(beside_two, along_the_row("e8 a1 g8 a2", "h8"), "with a gap");
    assert_ne!(beside_two, along_the_row("f8 e8 g8 a2", "h8"), "closed at one end");
    assert_ne!(beside_two, along_the_row("a1 f8 a2 g8", "h8"), "the other player's");
    assert_eq!(
        along_the_row("g8 f8 a1 a2", "h8"),
        along_the_row("g8 f8 e8 a2", "h8"),
        "beyond a block"
    );
    // Saved models have a row for each.
    assert_eq!(PatternIds::for_k(5).count, 1286);
}

#[test]
fn no_earlier_position_changes_its_answer() {
    let (network, layout) = untrained("9x9");
    let mut reused = network.buffers(layout.board);
    for position in random_positions(layout.board).step_by(13).take(20) {
        let answer = |buffers: &mut _| {
            let mut logits = Vec::new();
            (network.evaluate(&position, buffers, &mut logits), logits)
        };
        assert_eq!(answer(&mut reused), answer(&mut network.buffers(layout.board)));
    }
}

#[test]
fn a_freestyle_network_gives_both_seats_of_renju_its_weights() {
    let (freestyle, layout) = untrained("9x9");
    let (_, for_renju) = untrained("9x9-renju");
    let renju = PatternNetwork::from_tensors(&for_renju, freestyle.tensors()).unwrap();
    for moves in ["e5 d4 f5 d5", "e5 d4 f5 d5 f6"] {
        let value = |network: &PatternNetwork, layout: &Layout| {
            network.predict(layout, &Position::parse(moves, layout.board).unwrap()).value
        };
        assert_eq!(value(&renju, &for_renju), value(&freestyle, &layout));
    }
}

use super::PatternNetwork;
use super::pattern_ids::{PatternIds, PatternReader};
use crate::game::{Board, Position};
use crate::network::{Inputs, Layout, PolicyValueNetwork, Prediction, Sample};
use crate::nn::{Vector, Weights};
use crate::random::Rng;
use crate::testing::random_positions;

/// An untrained network with weights large enough for every part to matter.
fn untrained(board: &str) -> (PatternNetwork, Layout) {
    let layout = Layout::new(
        board.parse().unwrap(),
        Inputs::Patterns,
        [64, 64],
        PatternNetwork::HEAD_OUTPUTS,
    );
    let mut network = PatternNetwork::untrained(&layout, &mut Rng::new(1));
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
    let gradient =
        network.gradient(&layout, &samples, &mut workspace, &mut Rng::new(1)).by_parameter.clone();

    let lengths = network.body.tables().map(|table| table.len() * Vector::WIDTH);
    let gradients: Vec<f32> = gradient.parameters().flatten().map(|sum| sum / 3.0).collect();
    let mut first = 0;
    for length in lengths.into_iter().chain(network.head.parameters().map(<[f32]>::len)) {
        let steepest = (first..first + length)
            .max_by(|&a, &b| gradients[a].abs().total_cmp(&gradients[b].abs()))
            .unwrap();
        let mut nudged = |step| {
            let mut network = network.clone();
            *network.parameters_mut().flatten().nth(steepest).unwrap() += step;
            network.gradient(&layout, &samples, &mut workspace, &mut Rng::new(1)).loss
        };
        let measured = (nudged(0.002) - nudged(-0.002)) / 0.004;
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

//! A table's updates for one game, written out with their own numbers.

pub struct WorkedUpdates {
    /// The update in symbols, as a book gives it.
    pub rule: &'static str,
    /// What the symbols stand for.
    pub key: &'static str,
    /// In the order of the updates: a move's place in the game, from 0, and the sum for it.
    pub lines: Vec<(usize, String)>,
}

/// A number to three decimals at most.
pub fn figure(number: f32) -> String {
    ((f64::from(number) * 1e3).round() / 1e3 + 0.0).to_string().replace('-', "−")
}

/// A number that follows a sign, so that it needs brackets if it is negative.
pub fn operand(number: f32) -> String {
    let figure = figure(number);
    if figure.starts_with('−') { format!("({figure})") } else { figure }
}

/// A step of size `alpha` from `old` towards a `target`, which ended at `new`.
pub fn step_towards(old: f32, alpha: f32, target: &str, new: f32) -> String {
    format!("{} + {alpha} × [{target} − {}] = {}", figure(old), operand(old), figure(new))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use crate::game::{Board, Game, Mark};
    use crate::learn::{ALGORITHMS, Role, Task};
    use crate::random::Rng;
    use crate::settings::Settings;

    /// Works out `a + b × [c + d × e − f]` or `a + b × [c − f]`, and returns it beside what the line says.
    fn both_sides(line: &str) -> Option<[f64; 2]> {
        let plain = line.replace(" − ", " ").replace('−', "-");
        let numbers: Vec<f64> =
            plain.split([' ', '[', ']', '(', ')']).flat_map(str::parse).collect();
        match numbers[..] {
            [old, alpha, reward, gamma, next, again, new] => {
                Some([old + alpha * (reward + gamma * next - again), new])
            }
            [old, alpha, target, again, new] => Some([old + alpha * (target - again), new]),
            _ => None,
        }
    }

    #[test]
    fn every_sum_that_a_table_shows_comes_out() {
        let board = Board::default();
        let mut rng = Rng::new(1);
        for name in ["q-learning", "sarsa", "monte-carlo", "td", "qtable"] {
            let algorithm = ALGORITHMS.iter().find(|algorithm| algorithm.name == name).unwrap();
            let given = "learning_rate = 0.5\nupdates = 0".parse().unwrap();
            let mut settings = Settings::new(&given);
            let start = (algorithm.declare)(Task { board, meets_others: true }, &mut settings);
            let mut learner = start(&mut rng).unwrap();
            let mut changes = 0;
            for _ in 0..1000 {
                let mut game = Game::new(board);
                game.play_out(|position| Ok(position.random_move(&mut rng))).unwrap();
                let role = [Role::SelfPlay, Role::Seat(Mark::O)][rng.random_range(0..2)];
                for (_, line) in learner.work_through(&game, role).unwrap().lines {
                    let Some([sum, shown]) = both_sides(&line) else {
                        assert!(name == "td" && line.contains("explor"), "{line}");
                        continue;
                    };
                    assert!((sum - shown).abs() < 0.002, "{name}: {line}");
                    changes += u32::from(shown != 0.0);
                }
            }
            assert!(changes > 1000, "{name}");
        }
    }
}

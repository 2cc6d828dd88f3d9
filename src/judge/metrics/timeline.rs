//! How long a run took to learn. Unlike its metrics, this differs from one try to the next.

use std::iter::once;

use super::rows::MetricsTable;

/// Numbers of games in rising order, each with the seconds of learning until then.
#[derive(Clone, Default)]
pub struct Timeline(Vec<[f64; 2]>);

impl Timeline {
    /// From a table whose first two columns are those.
    pub fn of(table: &MetricsTable) -> Self {
        let point = |row: &Vec<Option<f64>>| Some([(*row.first()?)?, (*row.get(1)?)?]);
        Self(table.rows.iter().filter_map(point).collect())
    }

    pub fn table(&self) -> MetricsTable {
        MetricsTable {
            columns: ["games", "seconds"].map(str::to_owned).into(),
            rows: self.0.iter().map(|point| point.map(Some).into()).collect(),
        }
    }

    /// The timeline up to this point, which replaces any later ones.
    #[must_use]
    pub fn ending_at(&self, games: u64, seconds: f64) -> Self {
        let games = games as f64;
        let earlier = self.0.iter().copied().take_while(|&[earlier, _]| earlier < games);
        Self(earlier.chain(once([games, seconds])).collect())
    }

    /// Between two points it is interpolated, and after the last one unknown.
    pub fn seconds_at(&self, games: f64) -> Option<f64> {
        let index = self.0.partition_point(|&[earlier, _]| earlier < games);
        let &[next_games, next_seconds] = self.0.get(index)?;
        if next_games == games {
            return Some(next_seconds);
        }
        let &[last_games, last_seconds] = self.0.get(index.checked_sub(1)?)?;
        let share = (games - last_games) / (next_games - last_games);
        Some(last_seconds + share * (next_seconds - last_seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_knows_the_seconds_up_to_its_last_point() {
        let timeline = Timeline::default().ending_at(0, 0.0).ending_at(30, 9.0).ending_at(20, 4.0);
        let seconds = [0.0, 5.0, 20.0, 21.0].map(|games| timeline.seconds_at(games));
        assert_eq!(seconds, [Some(0.0), Some(1.0), Some(4.0), None]);
    }
}

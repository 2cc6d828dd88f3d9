//! A run's `seconds.csv`: the time that it has spent on learning, over all the processes that trained it.

use std::path::Path;

use crate::disk::folder::SECONDS;
use crate::error::Result;
use crate::formats::metrics;
use crate::judge::metrics::Timeline;
use crate::train::Run;

pub struct Stopwatch {
    /// It has a point for each evaluation.
    timeline: Timeline,
    /// Those of earlier processes.
    earlier_seconds: f64,
}

/// That of the run in a folder. It is empty if the run has not kept one.
pub fn timeline(folder: &Path) -> Result<Timeline> {
    let path = folder.join(SECONDS);
    if path.exists() { Ok(Timeline::of(&metrics::load(&path)?)) } else { Ok(Timeline::default()) }
}

impl Stopwatch {
    /// For a run that goes on from so many games. `None` if nobody knows how long those took.
    pub fn resume(folder: &Path, games: u64) -> Result<Option<Self>> {
        let timeline = timeline(folder)?;
        let earlier_seconds = timeline.seconds_at(games as f64).or((games == 0).then_some(0.0));
        Ok(earlier_seconds.map(|earlier_seconds| Self { timeline, earlier_seconds }))
    }

    pub fn note(&mut self, run: &Run<'_>) {
        self.timeline = self.until_now(run);
    }

    pub fn save(&self, run: &Run<'_>, folder: &Path) -> Result<()> {
        metrics::save(&folder.join(SECONDS), &self.until_now(run).table())
    }

    fn until_now(&self, run: &Run<'_>) -> Timeline {
        self.timeline.ending_at(run.games, self.earlier_seconds + run.learning_time.as_secs_f64())
    }
}

//! Keeps track of the stages: how long each took, for `-ftime-report`, and which is running, for a crash report.

use std::cell::RefCell;
use std::time::{Duration, Instant};

thread_local! {
    static ACTIVITY: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Words that say what this thread is doing, if it is in a stage.
pub fn activity() -> String {
    ACTIVITY.take()
}

pub struct Timings {
    subject: String,
    stages: Vec<(&'static str, Duration)>,
}

impl Timings {
    pub fn new(subject: String) -> Self {
        Self { subject, stages: Vec::new() }
    }

    /// Says that this thread works on `stage`.
    pub fn enter(&self, stage: &str) {
        cbcc_source::progress::reach(cbcc_source::Location::NOWHERE);
        ACTIVITY.set(format!(" in the {stage} stage of `{}`", self.subject));
    }

    pub fn time<T>(&mut self, stage: &'static str, work: impl FnOnce(&Self) -> T) -> T {
        self.enter(stage);
        let start = Instant::now();
        let result = work(self);
        self.stages.push((stage, start.elapsed()));
        ACTIVITY.take();
        result
    }

    pub fn table(&self) -> String {
        let total: Duration = self.stages.iter().map(|&(_, time)| time).sum();
        let row = |&(stage, time): &(&str, Duration)| {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            format!("  {stage:<12}{:>10.2} ms{share:>7.1}%\n", time.as_secs_f64() * 1e3)
        };
        let rows: String = self.stages.iter().chain([&("total", total)]).map(row).collect();
        format!("Wall time for {}:\n{rows}", self.subject)
    }
}

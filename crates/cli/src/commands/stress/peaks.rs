//! The most time and memory that any run took, and the inputs on which they did.

use std::io::{self, Write};
use std::time::Duration;

use super::program::Run;
use rookwise_judging::Problem;

/// An input, for the user to read and to make again.
#[derive(Clone, Default)]
pub struct Label {
    pub words: String,
    pub command: String,
}

#[derive(Default)]
pub struct Peaks {
    time: (Duration, Label),
    memory: (u64, Label),
}

impl Peaks {
    pub fn note(&mut self, run: &Run, label: &Label) {
        if run.time > self.time.0 {
            self.time = (run.time, label.clone());
        }
        if run.memory > self.memory.0 {
            self.memory = (run.memory, label.clone());
        }
    }

    pub fn write(&self, contest: &Problem, output: &mut dyn Write) -> io::Result<()> {
        let mut peak = |title, amount, limit, unit, Label { words, command }: &Label| {
            let digits = if unit == "s" { 3 } else { 1 };
            let warning = if amount > limit {
                format!(", over the contest's limit of {limit} {unit},")
            } else {
                String::new()
            };
            writeln!(output, "{title:13}{amount:.digits$} {unit}{warning} on {words}\n{:13}{command}", "")
        };
        peak("slowest:", self.time.0.as_secs_f64(), contest.time_limit.as_secs_f64(), "s", &self.time.1)?;
        if self.memory.0 > 0 {
            let mebibytes = self.memory.0 as f64 / f64::from(1 << 20);
            peak("most memory:", mebibytes, contest.memory_mebibytes as f64, "MiB", &self.memory.1)?;
        }
        Ok(())
    }
}

//! The most time and memory that any run took, and the inputs on which they did.

use std::io::{self, Write};
use std::time::Duration;

use rookwise_judging::Materials;

use super::program::Run;

/// An input in words, and the command that makes it again.
type Label = [String; 2];

#[derive(Default)]
pub struct Peaks {
    time: (Duration, Label),
    memory: (u64, Label),
}

impl Peaks {
    pub fn note(&mut self, run: &Run, words: &str, command: &str) {
        let label = || [words, command].map(String::from);
        if run.time > self.time.0 {
            self.time = (run.time, label());
        }
        if run.memory > self.memory.0 {
            self.memory = (run.memory, label());
        }
    }

    pub fn write(
        &self,
        limits: Option<&Materials>,
        is_repeatable: bool,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let mut peak = |title, amount, limit: Option<u32>, unit, [words, command]: &Label| {
            let digits = if unit == "s" { 3 } else { 1 };
            let passed = limit.filter(|&limit| amount > f64::from(limit));
            let warning = passed
                .map(|limit| format!(", over the contest's limit of {limit} {unit},"))
                .unwrap_or_default();
            writeln!(output, "{title:13}{amount:.digits$} {unit}{warning} on {words}")?;
            if is_repeatable { writeln!(output, "{:13}{command}", "") } else { Ok(()) }
        };
        peak("slowest:", self.time.0.as_secs_f64(), limits.map(|limits| limits.seconds), "s", &self.time.1)?;
        if self.memory.0 > 0 {
            let mebibytes = self.memory.0 as f64 / f64::from(1 << 20);
            peak(
                "most memory:",
                mebibytes,
                limits.map(|limits| limits.memory_mebibytes),
                "MiB",
                &self.memory.1,
            )?;
        }
        Ok(())
    }
}

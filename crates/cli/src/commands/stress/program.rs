//! Runs someone's program once, and leaves nothing of it behind.

use std::ffi::OsString;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::memory::Gauge;
use super::streams::{Input, MOST_OUTPUT, Output, Reading};

/// How much is kept of standard error, and of a flood.
const KEPT_BYTES: usize = 64 << 10;

pub struct Program {
    pub words: Vec<OsString>,
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
    pub interrupted: Arc<AtomicBool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub reading: Reading,
    pub time: Duration,
    /// The peak, in bytes.
    pub memory: u64,
}

/// Ends the whole process group however the run ends.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// Asks the leader alone. The group's own `try_wait` consumes what its `wait` needs later: on Windows the job's
    /// messages, and on Unix the leader's status while an orphan that fell to this process still runs.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if the group is gone already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl Program {
    /// Gives `None` if Ctrl-C comes first.
    pub fn run(&self, text: &str) -> Result<Option<Run>> {
        let (input, its_input) = Input::new(text).context("cannot write a temporary file")?;
        let ((mut output, its_output), (mut errors, its_errors)) = (Output::new()?, Output::new()?);
        let mut gauge = Gauge::new();
        let mut group = self.spawn([its_input.into(), its_output.into(), its_errors.into()])?;
        let began = Instant::now();
        let mut ending = loop {
            let status = group.status()?;
            if self.interrupted.load(Ordering::Relaxed) {
                return Ok(None);
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if output.length_so_far() + errors.length_so_far() > MOST_OUTPUT {
                break Ending::Flooded;
            } else if gauge.sample() > self.memory_limit {
                break Ending::OutOfMemory;
            } else if began.elapsed() > self.time_limit {
                break Ending::TimedOut;
            }
            std::thread::sleep(
                (began.elapsed() / 4).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        };
        let time = began.elapsed();
        drop(group);

        // A program may pass a limit and end between two looks.
        let (memory, mut output, mut errors) = (gauge.finish(), output.finish(), errors.finish());
        if output.len() + errors.len() > MOST_OUTPUT {
            ending = Ending::Flooded;
            output.truncate(KEPT_BYTES);
        } else if memory > self.memory_limit {
            ending = Ending::OutOfMemory;
        }
        errors.truncate(KEPT_BYTES);
        Ok(Some(Run { ending, output, errors, reading: input.reading()?, time, memory }))
    }

    fn spawn(&self, [input, output, errors]: [Stdio; 3]) -> Result<Group> {
        let mut command = CommandWrap::with_new(&self.words[0], |command| {
            command.args(&self.words[1..]).stdin(input).stdout(output).stderr(errors);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group).map_err(|error| {
            let advice = match error.kind() {
                io::ErrorKind::NotFound => {
                    "; no shell is used, so write ./NAME for a file here, and each argument apart"
                }
                _ => "; for a script, name its interpreter, as in `-- python3 solution.py`",
            };
            anyhow!("cannot run {:?}: {error}{advice}", self.words[0])
        })
    }
}

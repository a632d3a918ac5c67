//! Runs someone's program once, and leaves nothing of it behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use process_wrap::std::{ChildWrapper, CommandWrap};

/// The most that a program may write, to both streams together. The longest right answer has 7 MB.
pub const MOST_OUTPUT: u64 = 32 << 20;
/// How much is kept of standard error, and of a flood.
const KEPT_BYTES: u64 = 64 << 10;

pub struct Program {
    pub words: Vec<OsString>,
    pub time_limit: Duration,
    pub interrupted: Arc<AtomicBool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub read_input: bool,
}

/// Ends the whole process group however the run ends.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if the group is gone already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl Program {
    /// Gives `None` if Ctrl-C comes first.
    ///
    /// The streams are files, as on a judge. Neither side can then block the other, and the input's offset
    /// shows whether it was read.
    pub fn run(&self, input: &str) -> Result<Option<Run>> {
        let scratch = || tempfile::tempfile().context("cannot make a temporary file");
        let (mut given, output, errors) = (scratch()?, scratch()?, scratch()?);
        given
            .write_all(input.as_bytes())
            .and_then(|()| given.rewind())
            .context("cannot write a temporary file")?;
        let mut group = self.spawn([given.try_clone()?, output.try_clone()?, errors.try_clone()?])?;
        let began = Instant::now();
        let ending = loop {
            let status = group.0.try_wait()?;
            if self.interrupted.load(Ordering::Relaxed) {
                return Ok(None);
            } else if output.metadata()?.len() + errors.metadata()?.len() > MOST_OUTPUT {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if began.elapsed() > self.time_limit {
                break Ending::TimedOut;
            }
            std::thread::sleep(
                (began.elapsed() / 4).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        };
        drop(group);
        Ok(Some(Run {
            ending,
            output: start_of(output, if ending == Ending::Flooded { KEPT_BYTES } else { MOST_OUTPUT })?,
            errors: start_of(errors, KEPT_BYTES)?,
            read_input: given.stream_position()? > 0,
        }))
    }

    fn spawn(&self, [input, output, errors]: [File; 3]) -> Result<Group> {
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

fn start_of(mut file: File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

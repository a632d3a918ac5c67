//! Runs someone's program once, and leaves nothing of it behind.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, io};

use anyhow::{Context, Result, anyhow};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::excerpt::printable;
use super::memory::Gauge;
use super::shell::for_shell;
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
    /// The first line in which a sanitizer names a fault. Some let the program go on, and exit with 0.
    pub sanitizer_report: Option<String>,
    pub reading: Reading,
    pub time: Duration,
    /// The peak, in bytes.
    pub memory: u64,
}

impl Run {
    /// What went wrong, whatever the output is.
    pub fn mishap(&self, program: &Program) -> Option<String> {
        Some(match (self.ending, &self.sanitizer_report) {
            (_, Some(report)) => format!("a sanitizer reports: {report}"),
            (Ending::TimedOut, _) => format!("time-out: still running after {:?}", program.time_limit),
            (Ending::OutOfMemory, _) => {
                format!("too much memory: more than {} MiB", program.memory_limit >> 20)
            }
            (Ending::Flooded, _) => format!("flood of output: more than {} MiB", MOST_OUTPUT >> 20),
            (Ending::Exited(status), _) if !status.success() => {
                format!("crash: {status}{}", windows_cause(status))
            }
            (Ending::Exited(_), _) => return None,
        })
    }
}

/// Windows reports a crash as an exit code.
fn windows_cause(status: ExitStatus) -> &'static str {
    match status.code().map(i32::cast_unsigned) {
        Some(0xC000_0005) => " (access violation)",
        Some(0xC000_0094) => " (division by zero)",
        Some(0xC000_00FD) => " (stack overflow)",
        Some(0xC000_0135) => " (a DLL is missing; with g++, compile with -static)",
        _ => "",
    }
}

/// The error of a run that Ctrl-C has ended.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("interrupted")
    }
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
    /// Another program with the same limits.
    pub fn with_words(&self, words: Vec<OsString>) -> Self {
        Self { words, interrupted: self.interrupted.clone(), ..*self }
    }

    pub fn run(&self, text: &[u8]) -> Result<Run> {
        let (input, its_input) = Input::new(text).context("cannot write a temporary file")?;
        let ((mut output, its_output), (mut errors, its_errors)) = (Output::new()?, Output::new()?);
        let mut gauge = Gauge::new();
        let mut group = self.spawn([its_input.into(), its_output.into(), its_errors.into()])?;
        let began = Instant::now();
        let mut ending = loop {
            let status = group.status()?;
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(anyhow!(Interrupted));
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if output.length_so_far() + errors.length_so_far() > MOST_OUTPUT {
                break Ending::Flooded;
            } else if gauge.sample(group.0.id()) > self.memory_limit {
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
        let is_report = |line: &&str| line.contains(": runtime error: ") || line.contains("Sanitizer: ");
        let sanitizer_report =
            String::from_utf8_lossy(&errors).lines().find(is_report).map(|line| printable(line, 300));
        errors.truncate(KEPT_BYTES);
        Ok(Run { ending, output, errors, sanitizer_report, reading: input.reading()?, time, memory })
    }

    fn spawn(&self, [input, output, errors]: [Stdio; 3]) -> Result<Group> {
        let mut command = CommandWrap::with_new(self.executable(), |command| {
            command.args(&self.words[1..]).stdin(input).stdout(output).stderr(errors);
            // No judge minds memory that is never freed.
            command.env("ASAN_OPTIONS", std::env::var_os("ASAN_OPTIONS").unwrap_or("detect_leaks=0".into()));
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group).map_err(|error| {
            let name = printable(&self.words[0].to_string_lossy(), 200);
            anyhow!("cannot run \"{name}\": {error}; {}", self.advice(error.kind()))
        })
    }

    /// As `cmd.exe` does, Windows finds a program in the current folder before those on the path.
    fn executable(&self) -> PathBuf {
        let here = Path::new(".").join(&self.words[0]);
        let is_here = cfg!(windows) && (here.is_file() || here.with_extension("exe").is_file());
        if is_here { here } else { self.words[0].clone().into() }
    }

    fn advice(&self, failure: io::ErrorKind) -> String {
        let file = for_shell(&self.words[..1]);
        let (built, here, python) =
            if cfg!(windows) { ("a.exe", ".\\", "python") } else { ("a.out", "./", "python3") };
        let compile = |compiler: &str| {
            format!(
                "it is source code. Compile it with `{compiler} -o {built} {file}`, and give {here}{built}"
            )
        };
        match Path::new(&self.words[0]).extension().and_then(OsStr::to_str) {
            Some("cpp" | "cc" | "cxx") => compile("g++ -O2"),
            Some("c") => compile("gcc -O2"),
            Some("rs") => compile("rustc -O"),
            Some("go") => compile("go build"),
            Some("java") => {
                format!("it is source code. Compile it with `javac {file}`, and give `java` and its class")
            }
            Some("py") => format!("for a script, name its interpreter, as in `{python} {file}`"),
            _ if failure == io::ErrorKind::NotFound => {
                format!("no shell is used, so write {here}NAME for a file here, and each argument apart")
            }
            _ => format!("for a script, name its interpreter, as in `{python} solution.py`"),
        }
    }
}

//! Standard output and error, Ctrl-C and progress bars.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use rookwise::Budget;
use signal_hook::consts::SIGINT;

/// Exit 0 for a yes and 1 for a no.
pub fn exit_code(is_yes: bool) -> ExitCode {
    ExitCode::from(u8::from(!is_yes))
}

/// The exit code of a search that ended with neither a plan nor a proof.
pub const UNKNOWN: u8 = 3;

/// Writes the result. A reader that has stopped listening is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    match write(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn is_watched() -> bool {
    io::stderr().is_terminal()
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "give a number of seconds, such as 10 or 0.5".into())
}

/// A bar on standard error, which is drawn only on a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%").expect("the template is valid");
    ProgressBar::new(length).with_style(style.progress_chars("=> "))
}

/// What Ctrl-C does.
#[derive(Default)]
struct Interrupt {
    ends_program: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

static INTERRUPT: LazyLock<Interrupt> = LazyLock::new(|| {
    let interrupt = Interrupt { ends_program: Arc::new(true.into()), ..Interrupt::default() };
    // Without a handler Ctrl-C merely loses the best answer so far, which is no reason to refuse to work.
    let _ = signal_hook::flag::register_conditional_default(SIGINT, interrupt.ends_program.clone())
        .and_then(|_| signal_hook::flag::register(SIGINT, interrupt.ends_program.clone()))
        .and_then(|_| signal_hook::flag::register(SIGINT, interrupt.has_come.clone()));
    interrupt
});

/// Runs a search within a time limit, with a progress bar if it takes long. Also says whether Ctrl-C came.
///
/// Work that reports progress also listens to its budget, so from the first report on, Ctrl-C ends the budget. Before
/// that there is no answer to lose, and Ctrl-C ends the program, as a second one always does.
pub fn search<T>(limit: Duration, work: impl FnOnce(&Budget) -> T) -> (T, bool) {
    const PATIENCE: Duration = Duration::from_millis(500);
    const STEPS: u64 = 1000;
    let Interrupt { ends_program, has_come } = &*INTERRUPT;
    has_come.store(false, Ordering::Relaxed);
    let bar = Arc::new(OnceLock::new());
    let (shown_bar, began, first_report, is_watched) =
        (bar.clone(), Instant::now(), Once::new(), is_watched());
    let budget = Budget::within(limit).stop_on(has_come.clone()).on_progress(move |progress| {
        first_report.call_once(|| ends_program.store(false, Ordering::Relaxed));
        if is_watched && began.elapsed() > PATIENCE {
            let bar = shown_bar.get_or_init(|| progress_bar(STEPS));
            bar.set_message(progress.stage);
            bar.set_position((progress.share * STEPS as f64) as u64);
        }
    });
    let result = work(&budget);
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    ends_program.store(true, Ordering::Relaxed);
    (result, has_come.load(Ordering::Relaxed))
}

/// A flag that any request to end sets, for commands that must clean up first.
pub fn catch_termination() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, flag.clone())?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}

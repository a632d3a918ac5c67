//! Reads the user's files, and reports what is wrong or doubtful in them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use rookwise::Doubt;

use crate::advice::{advice, in_flags};
use crate::terminal::say;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Lets `read` consume a file, or standard input for `-`. Its errors name the file.
pub fn read_from<T>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, rookwise::Error>,
) -> Result<T> {
    read(&mut open(path)?).map_err(|error| blame(path, error))
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if !is_standard_input(path) {
        return Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?));
    } else if io::stdin().is_terminal() {
        say("reading standard input; end it with Ctrl-D (Ctrl-Z on Windows)");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// An error in reading a file, with the name of the file.
pub fn blame(path: &Path, error: rookwise::Error) -> anyhow::Error {
    match error {
        rookwise::Error::Input { .. } | rookwise::Error::Io(_) if !is_standard_input(path) => {
            in_flags(error).context(path.display().to_string())
        }
        error => in_flags(error),
    }
}

/// Prints any doubt about what was read, even when the output goes to a pipe.
pub fn noting<T>((read, doubt): (T, Option<Doubt>)) -> T {
    if let Some(Doubt { cause, remedy, .. }) = doubt {
        say(format_args!("note: {cause}{}", advice(remedy)));
    }
    read
}

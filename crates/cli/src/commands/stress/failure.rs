//! One failing run: what went wrong, how it is shown, and how it is saved.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rookwise::{Accept, Budget, Puzzle, Verdict};

use super::program::{Ending, Program, Run};
use super::streams::{MOST_OUTPUT, Reading};

/// The files that are promised. A folder that has either is refused at the start.
pub const SAVED: [&str; 2] = ["input.txt", "output.txt"];

pub struct Failure {
    input: String,
    run: Run,
    /// The verdict, if the program ended well enough to get one.
    verdict: Option<Verdict>,
    reason: String,
}

impl Failure {
    /// Judges a run on a puzzle. Gives `None` if it is right.
    pub fn of<P: Puzzle>(run: Run, program: &Program, puzzle: &P) -> Result<Option<Self>> {
        let (verdict, reason) = match run.ending {
            Ending::TimedOut => (None, format!("time-out: still running after {:?}", program.time_limit)),
            Ending::OutOfMemory => {
                (None, format!("too much memory: more than {} MiB", program.memory_limit >> 20))
            }
            Ending::Flooded => (None, format!("flood of output: more than {} MiB", MOST_OUTPUT >> 20)),
            Ending::Exited(status) if !status.success() => (None, format!("crash: {status}")),
            Ending::Exited(_) => {
                let report =
                    rookwise::check(puzzle, run.output.as_slice(), Accept::Text, &Budget::default())?;
                (Some(report.verdict), format!("wrong answer: {}", report.message))
            }
        };
        Ok((verdict != Some(Verdict::Accepted)).then(|| Self {
            input: puzzle.to_string(),
            run,
            verdict,
            reason,
        }))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.run.ending == other.run.ending && self.verdict == other.verdict
    }

    pub fn write(&self, right_answer: &[u8], output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "{}", self.reason)?;
        let advice = "it must read standard input, not a file";
        match (self.run.reading, self.verdict) {
            (Reading::Never, Some(_)) => writeln!(output, "the program never read its input; {advice}")?,
            (Reading::Never, None) => writeln!(output, "the program had not read its input by then")?,
            (Reading::Unseen, Some(_)) => {
                writeln!(output, "the program may not have read its input; {advice}")?
            }
            _ => {}
        }
        excerpt(output, "input", self.input.as_bytes())?;
        excerpt(output, "its answer", &self.run.output)?;
        if !self.run.errors.is_empty() {
            excerpt(output, "its standard error", &self.run.errors)?;
        }
        excerpt(output, "a right answer", right_answer)
    }

    /// Saves the case, and gives the names of the files. It never replaces a file.
    pub fn save(&self, right_answer: &[u8], folder: &Path) -> Result<Vec<&'static str>> {
        let promised = SAVED.into_iter().zip([self.input.as_bytes(), &self.run.output]);
        let extras = [("right.txt", right_answer), ("stderr.txt", &self.run.errors)].into_iter();
        let extras =
            extras.filter(|(name, bytes)| !bytes.is_empty() && folder.join(name).symlink_metadata().is_err());
        let saved = promised.chain(extras).map(|(name, bytes)| {
            let path = folder.join(name);
            let written = File::create_new(&path)
                .and_then(|mut file| file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(&path))));
            written.map(|()| name).with_context(|| format!("cannot write {}", path.display()))
        });
        saved.collect()
    }
}

/// The first lines of a text, with nothing in them that a terminal would obey.
fn excerpt(output: &mut dyn Write, title: &str, text: &[u8]) -> io::Result<()> {
    const MOST_LINES: usize = 20;
    const MOST_COLUMNS: usize = 200;
    let text = String::from_utf8_lossy(text);
    writeln!(output, "\n{title}:{}", if text.is_empty() { " nothing" } else { "" })?;
    for line in text.lines().take(MOST_LINES) {
        let shown = line.chars().take(MOST_COLUMNS).map(|character| match character {
            '\t' => " ".into(),
            _ if character.is_control() => character.escape_default().to_string(),
            _ => character.to_string(),
        });
        let ellipsis = if line.chars().nth(MOST_COLUMNS).is_some() { "..." } else { "" };
        writeln!(output, "  {}{ellipsis}", shown.collect::<String>())?;
    }
    match text.lines().skip(MOST_LINES).count() {
        0 => Ok(()),
        more => writeln!(output, "  ... and {more} more"),
    }
}

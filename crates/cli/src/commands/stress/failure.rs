//! One failing run: what went wrong, how it is shown, and how it is saved.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rookwise::Verdict;

use super::excerpt::{excerpt, summary};
use super::program::{Ending, Program, Run};
use super::source::{Judgement, Source};
use super::streams::Reading;

pub const SANITIZERS: &str = "build C or C++ with -g -fsanitize=address,undefined, and stress it again";

/// The files that are promised. A folder that has either is refused at the start.
pub const SAVED: [&str; 2] = ["input.txt", "output.txt"];

pub struct Failure {
    input: Vec<u8>,
    run: Run,
    /// The verdict, if the program ended well enough to get one.
    verdict: Option<Verdict>,
    is_minor: bool,
    reason: String,
}

impl Failure {
    /// Judges a run on a case. Gives `None` if it is right.
    pub fn of<S: Source>(run: Run, program: &Program, source: &S, case: &S::Case) -> Result<Option<Self>> {
        let (verdict, is_minor, reason) = match run.mishap(program) {
            Some(mishap) => (None, false, mishap),
            None => {
                let Judgement { verdict, message, is_minor } = source.judge(case, &run.output)?;
                (Some(verdict), is_minor, format!("wrong answer: {message}"))
            }
        };
        let input = || source.input(case).into();
        Ok((verdict != Some(Verdict::Accepted)).then(|| Self {
            input: input(),
            run,
            verdict,
            is_minor,
            reason,
        }))
    }

    pub fn has_verdict(&self) -> bool {
        self.verdict.is_some()
    }

    /// As [`Judgement::is_minor`].
    pub fn is_minor(&self) -> bool {
        self.is_minor
    }

    pub fn ending(&self) -> Ending {
        self.run.ending
    }

    pub fn is_reported_by_sanitizer(&self) -> bool {
        self.run.sanitizer_report.is_some()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |failure: &Self| {
            (failure.ending(), failure.verdict, failure.is_minor, failure.is_reported_by_sanitizer())
        };
        kind(self) == kind(other)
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
        write!(output, "{}{}", summary("input", &self.input), summary("its answer", &self.run.output))?;
        if !self.run.errors.is_empty() {
            write!(output, "{}", excerpt("its standard error", &self.run.errors))?;
        }
        write!(output, "{}", summary("a right answer", right_answer))
    }

    /// Saves the case, and gives the names of the files. It never replaces a file.
    pub fn save(&self, right_answer: &[u8], unchecked: &[u8], folder: &Path) -> Result<Vec<&'static str>> {
        let promised = SAVED.into_iter().zip([&self.input[..], &self.run.output]);
        let extras =
            [("right.txt", right_answer), ("stderr.txt", &self.run.errors), ("smaller.txt", unchecked)]
                .into_iter();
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

//! One of the user's own programs that a custom stress test relies on.

use std::ffi::OsString;

use anyhow::{Context, Result};

use super::excerpt::excerpt;
use super::program::{Ending, Program, Run};
use super::shell::split;

pub struct Helper {
    role: &'static str,
    pub program: Program,
}

impl Helper {
    /// A helper has the limits of the program under test.
    pub fn new(role: &'static str, command: &str, tested: &Program) -> Result<Self> {
        let words = split(command).filter(|words| !words.is_empty());
        let words = words
            .with_context(|| format!("--{role}: the command is empty, or has a quote that is not closed"))?;
        Ok(Self { role, program: tested.with_words(words.into_iter().map(OsString::from).collect()) })
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Program {
        self.program.with_words(
            self.program.words.iter().cloned().chain(arguments.into_iter().map(Into::into)).collect(),
        )
    }

    /// The error for a run that went wrong, through no fault of the program under test.
    pub fn fault(&self, cause: &str, run: &Run, making: &str) -> anyhow::Error {
        let advice =
            if run.ending == Ending::TimedOut { "\nlower --max-size, or raise --time-limit" } else { "" };
        let errors =
            if run.errors.is_empty() { String::new() } else { excerpt("its standard error", &run.errors) };
        anyhow::anyhow!(
            "the {} failed, and not your program: {cause}\nthe input comes from: {making}{advice}{}",
            self.role,
            errors.trim_end()
        )
    }

    pub fn output(&self, program: &Program, input: &[u8], making: &str) -> Result<Vec<u8>> {
        let run = program.run(input).with_context(|| format!("--{}", self.role))?;
        match run.mishap(program) {
            Some(cause) => Err(self.fault(&cause, &run, making)),
            None => Ok(run.output),
        }
    }
}

//! `rookwise validate`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use rookwise::{Error, Puzzle, contest};

use crate::judges::Protocol;
use crate::puzzles::{ContestName, with_contest};
use crate::terminal::{is_watched, read_from, say};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise validate chips test.in
  rookwise validate paint --protocol kattis < test.in")]
pub struct Arguments {
    puzzle: ContestName,
    /// The test; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The judge whose exit codes to use: plain, testlib or kattis
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    pub protocol: Protocol,
    #[arg(long, aliases = ["group", "testOverviewLogFileName"], hide = true)]
    testset: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if matches!(self.protocol, Protocol::Sio2 | Protocol::Cms) {
            bail!("validate speaks plain, testlib and kattis");
        }
        let verdict = read_from(&self.file, |input| {
            match with_contest!(self.puzzle, P => contest::validate::<P>(input).map(|puzzle| puzzle.describe()))
            {
                Err(breach @ Error::Input { .. }) => Ok(Err(breach.to_string())),
                other => other.map(Ok),
            }
        })?;
        if let Some(description) = verdict.as_ref().ok().filter(|_| is_watched()) {
            say(format_args!("valid: {description}"));
        }
        Ok(self.protocol.validation(verdict.err().as_deref()))
    }
}

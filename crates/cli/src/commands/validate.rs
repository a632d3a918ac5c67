//! `rookwise validate`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Args;
use rookwise::{Error, Size};
use rookwise_judging::Problem;

use crate::input::read_from;
use crate::judges::Protocol;
use crate::puzzles::problem_names;
use crate::terminal::{is_watched, print, say};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise validate chips test.in
  rookwise validate paint --protocol kattis < test.in")]
pub struct Arguments {
    #[arg(value_parser = problem_names(|_| true), ignore_case = true)]
    puzzle: &'static Problem,
    /// The test; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The judge whose exit codes to use: plain, testlib or kattis
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    pub protocol: Protocol,
    /// testlib's options for groups, and for tests that hold several cases. These tests hold one.
    #[arg(long, aliases = ["group", "testMarkupFileName", "testCase", "testCaseFileName"], hide = true)]
    testset: Vec<String>,
    #[arg(long = "testOverviewLogFileName", overrides_with = "overview", hide = true)]
    overview: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if matches!(self.protocol, Protocol::Sio2 | Protocol::Cms) {
            bail!("validate speaks plain, testlib and kattis");
        }
        let verdict = read_from(&self.file, |input| match self.puzzle.jury.validate(input) {
            Err(breach @ Error::Input { .. }) => Ok(Err(breach.to_string())),
            other => other.map(Ok),
        })?;
        if let Ok(test) = &verdict {
            if is_watched() {
                say(format_args!("valid: {}", test.description));
            }
            if let Some(path) = &self.overview {
                write_overview(test.size, self.puzzle.jury.sides(), path)?;
            }
        }
        Ok(self.protocol.validation(verdict.err().as_deref()))
    }
}

/// testlib's overview log, from which Polygon learns whether the tests reach each limit.
fn write_overview(size: Size, (least, most): (usize, usize), path: &Path) -> Result<()> {
    let line = |name, value| {
        let hit = |limit, word| if value == limit { word } else { "" };
        format!("\"{name}\":{}{}\n", hit(least, " min-value-hit"), hit(most, " max-value-hit"))
    };
    // A test of a fixed size has no variables.
    let log = if least == most { String::new() } else { line("n", size.rows) + &line("m", size.columns) };
    match path.to_str() {
        Some("stdout") => print(|output| output.write_all(log.as_bytes()))?,
        Some("stderr") => log.lines().for_each(say),
        _ => fs::write(path, log).with_context(|| format!("cannot write {}", path.display()))?,
    }
    Ok(())
}

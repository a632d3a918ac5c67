//! `rookwise package`

mod destination;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rookwise_judging::{Package, Problem, Specification};

use self::destination::Destination;
use crate::puzzles::{problem_names, specification_names};
use crate::terminal::{catch_termination, say};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise package paint paint
  rookwise package paint paint.zip
  rookwise package chips chips.zip --spec luogu")]
pub struct Arguments {
    #[arg(value_parser = problem_names(|problem| problem.materials.is_some()), ignore_case = true)]
    puzzle: &'static Problem,
    /// A new or empty folder, or a new .zip such as DOMjudge, Luogu, Hydro and SIO2 import
    dir: PathBuf,
    /// The layout and the protocol
    #[arg(long, value_parser = specification_names(), default_value = "legacy")]
    spec: Specification,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let destination = Destination::at(&self.dir)?;
        let interrupted = catch_termination()?;
        let package = Package {
            problem: self.puzzle,
            materials: self.spec.fitted(self.puzzle.materials.expect("clap has checked the name")),
            specification: self.spec,
            is_archive: destination.is_archive(),
            interrupted: &interrupted,
        };
        destination.write(&package.files()?)?;

        say(format_args!("wrote the {} package to {}", self.puzzle.name, self.dir.display()));
        let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        if self.spec.is_icpc() && !destination.name().as_encoded_bytes().iter().all(is_plain) {
            say("judges want a name of only a-z and 0-9; rename it before you upload it");
        }
        if self.spec == Specification::September2025 && destination.is_archive() {
            say("DOMjudge 8.3 ignores the checker of a 2025-09 package; for it, leave out --spec");
        }
        if matches!(self.spec, Specification::Luogu | Specification::Hydro) {
            say("this judge takes the statement apart; --spec testlib has it, and the solutions");
        }
        Ok(ExitCode::SUCCESS)
    }
}

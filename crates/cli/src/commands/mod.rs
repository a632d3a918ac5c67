//! The command line: one module for each command.

mod analyze;
mod check;
mod generate;
mod manual;
mod package;
mod read;
mod serve;
mod show;
mod solutions;
mod solve;
mod stress;
mod validate;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, Parser, Subcommand};

use crate::judges::Protocol;
use crate::puzzles::Subject;

/// Shortest answers, or proofs that there is none, for grid puzzles played along rows and columns
#[derive(Parser)]
#[command(
    name = "rookwise",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  echo 011/100/101 | rookwise solve lights-out
  rookwise stress paint -- ./a.out
  rookwise serve

Exit codes: 0 for solved, accepted or valid; 1 for impossible, wrong or invalid; 2 for bad usage or input."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the command that is run has its flags built, which shows in the time of a small puzzle.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the shortest answer, or prove that there is none
    Solve(solve::Arguments),
    /// Count and list the shortest solutions of a toggle puzzle, or all of them
    Solutions(solutions::Arguments),
    /// Judge an answer by the rules
    Check(check::Arguments),
    /// Print a puzzle as it was understood
    Read(read::Arguments),
    /// Enforce a contest's limits and exact layout
    Validate(validate::Arguments),
    /// Make a test or a level from a seed
    Gen(generate::Arguments),
    /// Find the smallest input that breaks a solution
    Stress(stress::Arguments),
    /// Write a problem package for a judge
    Package(package::Arguments),
    /// Count the solvable boards, their solutions and their distances
    Analyze(analyze::Arguments),
    /// Draw the answer move by move, or the proof
    Show(show::Arguments),
    /// Play, edit and solve puzzles in the browser
    Serve(serve::Arguments),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print a man page
    Man(manual::Man),
}

impl Cli {
    /// The protocol in which a failure is reported.
    pub fn protocol(&self) -> Protocol {
        match &self.command {
            Command::Check(arguments) => arguments.protocol,
            Command::Validate(arguments) => arguments.protocol,
            _ => Protocol::Plain,
        }
    }

    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Solve(arguments) => arguments.run(),
            Command::Solutions(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(),
            Command::Read(arguments) => arguments.run(),
            Command::Validate(arguments) => arguments.run(),
            Command::Gen(arguments) => arguments.run(),
            Command::Stress(arguments) => arguments.run(),
            Command::Package(arguments) => arguments.run(),
            Command::Analyze(arguments) => arguments.run(),
            Command::Show(arguments) => arguments.run(),
            Command::Serve(arguments) => arguments.run(),
            Command::Completions(arguments) => arguments.run(Self::command()),
            Command::Man(arguments) => arguments.run(Self::command()),
        }
    }
}

/// A judge's problem fixes its rules and its formats. A flag that would change them must not be ignored.
pub fn refuse_idle_flags(command: &clap::Command, matches: &ArgMatches) -> Result<()> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    let Ok(Some(Subject::Problem(problem))) = matches.try_get_one("puzzle") else { return Ok(()) };
    let useful: &[&str] = match name {
        "check" => &["protocol", "testset"],
        "gen" => &["seed", "shape", "size"],
        "show" => &["answer", "explain", "format", "frames", "width"],
        _ => &[],
    };
    let given = command.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments);
    let given =
        given.filter(|flag| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine));
    if let Some(flag) = given.filter_map(clap::Arg::get_long).find(|flag| !useful.contains(flag)) {
        bail!(
            "--{flag} does not apply to a judge's problem, which has its own rules and format; use `{}`",
            problem.puzzle
        );
    }
    Ok(())
}

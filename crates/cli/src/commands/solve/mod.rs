//! `rookwise solve`

mod batch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::Method;
use rookwise::spec::{Answer, AnyPuzzle, Name};
use rookwise::toggle::{Change, Closest, Toggle};

use crate::puzzles::{ReadingFlags, method_names, puzzle_names};
use crate::terminal::{UNKNOWN, exit_code, is_watched, parse_seconds, print, say, search};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise solve paint picture.txt
  echo 011/100/101 | rookwise solve lights-out --format grid
  rookwise solve toggle board.txt --rule king --modulus 3 --goal equal
  rookwise solve lights-out levels.txt --batch")]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How to solve it
    #[arg(long, value_parser = method_names(), default_value_t)]
    method: Method,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// When a search stops and gives the best found; with --batch, for each puzzle. If it is given, chips and paint
    /// keep searching past their usual work [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Read a pack of puzzles, and print a line or a grid for each
    #[arg(long)]
    batch: bool,
    /// If a toggle puzzle is impossible, also find the presses that leave the fewest lights wrong
    #[arg(long)]
    closest: bool,
    #[command(flatten)]
    board: ReadingFlags,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// The number of moves, then a line for each
    #[default]
    Text,
    /// The presses of each cell, in the shape of the board
    Grid,
    /// The moves and the lower bound, or the proof
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if self.batch {
            return batch::Batch::run(self);
        }
        let puzzle = self.board.read(self.puzzle, &self.file)?;
        let (answer, _) = self.solve(&puzzle)?;
        print(|output| self.write(&answer, output))?;
        // An answer that falls short of a proved plan is explained in a pipe too.
        match puzzle.as_toggle() {
            _ if answer.is_optimal() && !is_watched() => {}
            Some(_) => say(format_args!("{} ({})", answer.summary(), puzzle.describe())),
            None => say(answer.summary()),
        }
        if let Some(toggle) = puzzle.as_toggle().filter(|_| answer.count().is_none() && !answer.is_unknown())
        {
            suggest_causes(toggle, answer.closest());
        }
        Ok(if answer.is_unknown() { UNKNOWN.into() } else { exit_code(answer.count().is_some()) })
    }

    /// The answer, and whether Ctrl-C cut the search short.
    fn solve<'a>(&self, puzzle: &'a AnyPuzzle) -> Result<(Answer<'a>, bool)> {
        if self.format == Format::Grid && puzzle.as_toggle().is_none() {
            bail!("--format grid is for the toggle puzzles; use text or json");
        } else if self.format == Format::Grid
            && puzzle.as_toggle().is_some_and(|lock| lock.stops().next().is_some())
        {
            bail!(
                "--format grid cannot give the order of the presses, which end stops need; use text or json"
            );
        }
        let (answer, was_interrupted) = search(self.time_limit.unwrap_or(USUAL_TIME), |budget| {
            let budget = if self.time_limit.is_some() { &budget.clone().searching_on() } else { budget };
            if self.closest {
                puzzle.solve_closest(self.method, budget)
            } else if self.batch && self.method == Method::Best {
                puzzle.solve_prepared(budget)
            } else {
                puzzle.solve(self.method, budget)
            }
        });
        Ok((answer?, was_interrupted))
    }

    fn write(&self, answer: &Answer<'_>, output: &mut dyn Write) -> io::Result<()> {
        match (self.format, answer.count().zip(answer.lower_bound())) {
            (Format::Json, _) => rookwise::write_json(answer, output),
            (Format::Grid, _) => answer.write_grid(output),
            (Format::Text, Some((count, _))) if self.batch && answer.is_optimal() => {
                writeln!(output, "{count}")
            }
            (Format::Text, Some((count, bound))) if self.batch => {
                writeln!(output, "{count} (not proved fewest; at least {bound})")
            }
            (Format::Text, None) if self.batch && !answer.is_unknown() => {
                let closest = answer.closest().map(|closest| format!(" (closest: {})", closest.summary()));
                writeln!(output, "impossible{}", closest.unwrap_or_default())
            }
            (Format::Text, _) => answer.write_text(output),
        }
    }
}

/// A puzzle from a game can be solved, so an impossible one was most likely entered wrongly.
fn suggest_causes(toggle: &Toggle, closest: Option<&Closest>) {
    let flag = |change: Change| match change {
        Change::Rule(rule) => Some(format!("--rule {}", rule.name())),
        Change::Wrap(wrap) => Some(if wrap { "--wrap" } else { "no --wrap" }.into()),
        Change::Goal(state) => Some(format!("--goal {}", toggle.state_name(state))),
        _ => None,
    };
    let flags: Vec<String> = toggle.solvable_variants().into_iter().filter_map(flag).collect();
    if !flags.is_empty() {
        say(format_args!("it could be solved with any one of: {}", flags.join(", ")));
    }
    match closest {
        Some(closest) => {
            say(format_args!("it could be solved if {}", toggle.describe_corrections(&closest.corrections)))
        }
        None if toggle.rule().is_some() && !flags.is_empty() => {
            say("if a cell may be miscopied, --closest names the closest solvable board")
        }
        None => {}
    }
}

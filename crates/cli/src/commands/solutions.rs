//! `rookwise solutions`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use rookwise::spec::Name;
use rookwise::toggle::{Total, Which};

use super::solve::Format;
use crate::puzzles::{ReadingFlags, puzzle_names};
use crate::terminal::{exit_code, parse_seconds, print, say, search};

const USUAL_LIMIT: usize = 100;

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 101/010 | rookwise solutions lights-out --format grid
  rookwise solutions wired dials.json --all --limit 5 --format json")]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// A toggle puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Count every solution, and not only the shortest
    #[arg(long)]
    all: bool,
    /// How many solutions to list
    #[arg(long, value_name = "N", default_value_t = USUAL_LIMIT)]
    limit: usize,
    /// How to print each solution
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// When to stop counting, and give the number found so far
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: ReadingFlags,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let puzzle = self.board.read(self.puzzle, &self.file)?;
        let which = if self.all { Which::All } else { Which::Shortest };
        let (solutions, was_interrupted) =
            search(self.time_limit, |budget| puzzle.solutions(which, self.limit, budget));
        let mut solutions = solutions?;
        if was_interrupted {
            solutions.listed.truncate(USUAL_LIMIT);
        }
        print(|output| {
            if self.format == Format::Json {
                return rookwise::write_json(&solutions, output);
            }
            writeln!(output, "{}", solutions.summary())?;
            (1..).zip(&solutions.listed).try_for_each(|(number, answer)| {
                writeln!(output, "\nsolution {number}: {}", answer.summary())?;
                if self.format == Format::Grid {
                    answer.write_grid(&mut *output)
                } else {
                    answer.write_text(&mut *output)
                }
            })
        })?;
        let listed = solutions.listed.len();
        let has_more = match solutions.total {
            Total::Exactly(total) | Total::AtLeast(total) => total > listed as u64,
            _ => true,
        };
        if has_more && listed < self.limit {
            say(format!("the search was stopped, so only {listed} solutions are listed"));
        }
        Ok(exit_code(solutions.total != Total::Exactly(0)))
    }
}

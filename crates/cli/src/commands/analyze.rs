//! `rookwise analyze`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::spec::Name;
use rookwise::{Budget, Size};
use rookwise_api::{Census, Factored};

use crate::input::{noting, read_from};
use crate::puzzles::{BoardFlags, puzzle_names};
use crate::terminal::{parse_seconds, print, search};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise analyze lights-out --size 5x5 --distances
  rookwise analyze toggle --rule rook --modulus 3 --size 4x4 --format json
  rookwise analyze wired puzzle.json")]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// A puzzle whose wiring and holes to analyse, in place of --size
    #[arg(required_unless_present = "size", conflicts_with = "size")]
    file: Option<PathBuf>,
    /// The size of a board without holes
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// Also count the boards that need each number of presses
    #[arg(long)]
    distances: bool,
    /// How to print the figures
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// When to give up counting distances
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let family = self.board.family(self.puzzle, None)?;
        if self.board.target.is_some() || self.board.goal.as_deref() == Some("equal") {
            bail!(
                "analyze counts boards for a goal of one state, and any state gives the same figures; leave out the goal"
            );
        }
        let puzzle = self
            .file
            .as_ref()
            .map(|file| read_from(file, |input| family.read(input)).map(noting))
            .transpose()?;
        let count = |counting: Option<&Budget>| match (&puzzle, self.size) {
            (Some(puzzle), _) => Ok(Census::of(puzzle, counting)?),
            (None, Some(size)) => Ok(Census::of_size(&family, size, counting)?),
            (None, None) => bail!("give a file or --size"),
        };
        let census = if self.distances {
            search(self.time_limit, |budget| count(Some(budget))).0
        } else {
            count(None)
        }?;
        print(|output| match self.format {
            Format::Text => write_text(output, &census),
            Format::Json => writeln!(output, "{}", serde_json::to_value(&census)?),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// "1024", or "2^100 * 3^7" for a number too long to read.
fn spelled(Factored { value, prime_powers }: &Factored) -> String {
    value.filter(|&number| number < 1_000_000_000_000).map_or_else(
        || {
            prime_powers
                .iter()
                .map(|(prime, power)| format!("{prime}^{power}"))
                .collect::<Vec<_>>()
                .join(" * ")
        },
        |number| number.to_string(),
    )
}

fn write_text(output: &mut dyn Write, census: &Census) -> io::Result<()> {
    const SHOWN_PATTERNS: usize = 8;
    match census.solvable_one_in.value {
        Some(1) => writeln!(output, "solvable boards: all")?,
        _ => writeln!(output, "solvable boards: 1 in {}", spelled(&census.solvable_one_in))?,
    }
    writeln!(output, "solutions for each: {}", spelled(&census.solutions_each))?;
    if let Some(nullity) = census.nullity {
        writeln!(output, "nullity: {nullity}")?;
    }
    let patterns = census.quiet_patterns.len() + census.patterns_left_out;
    for (number, pattern) in (1..).zip(&census.quiet_patterns).take(SHOWN_PATTERNS) {
        writeln!(output, "\nquiet pattern {number} of {patterns} (presses that change nothing):")?;
        let separator = if pattern.iter().flatten().any(|&times| times > 9) { " " } else { "" };
        for row in pattern {
            writeln!(output, "{}", row.iter().map(u8::to_string).collect::<Vec<_>>().join(separator))?;
        }
    }
    if let Some(distances) = &census.by_distance {
        writeln!(output, "\npresses  boards")?;
        for (presses, boards) in distances.iter().enumerate() {
            writeln!(output, "{presses:7}  {boards}")?;
        }
    }
    Ok(())
}

//! `rookwise analyze`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::spec::Name;
use rookwise::toggle::Analysis;
use rookwise::{Budget, Size};

use crate::advice::in_flags;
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
        let puzzle = self
            .file
            .as_ref()
            .map(|file| read_from(file, |input| family.read(input)).map(noting))
            .transpose()?;
        let analyze = |distances: Option<&Budget>| match (&puzzle, self.size) {
            (Some(puzzle), _) => puzzle.analyze(distances).map_err(|error| match family.setup() {
                Some(_) => in_flags(error),
                None => error.into(),
            }),
            (None, Some(size)) => family.analyze(size, distances).map_err(in_flags),
            (None, None) => bail!("give a file or --size"),
        };
        let analysis = if self.distances {
            search(self.time_limit, |budget| analyze(Some(budget))).0
        } else {
            analyze(None)
        }?;
        print(|output| match self.format {
            Format::Text => write_text(output, &analysis),
            Format::Json => rookwise::write_json(&analysis, output),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn write_text(output: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    const SHOWN_PATTERNS: usize = 8;
    match analysis.solvable_one_in.value {
        Some(1) => writeln!(output, "solvable boards: all")?,
        _ => writeln!(output, "solvable boards: 1 in {}", analysis.solvable_one_in)?,
    }
    writeln!(output, "solutions for each: {}", analysis.solutions_each)?;
    if let Some(nullity) = analysis.nullity {
        writeln!(output, "nullity: {nullity}")?;
    }
    let patterns = analysis.quiet_patterns.len() + analysis.patterns_left_out;
    for (number, pattern) in (1..).zip(&analysis.quiet_patterns).take(SHOWN_PATTERNS) {
        writeln!(output, "\nquiet pattern {number} of {patterns} (presses that change nothing):")?;
        write_rows(output, pattern)?;
    }
    match (&analysis.by_distance, analysis.most_presses) {
        (Some(distances), _) => {
            writeln!(output, "\npresses  boards")?;
            for (presses, boards) in distances.iter().enumerate() {
                writeln!(output, "{presses:7}  {boards}")?;
            }
        }
        (None, Some(most)) => {
            writeln!(output, "\nthe hardest board takes {most} presses; the counts of boards are past 2^64")?;
        }
        (None, None) => {}
    }
    let hardest = analysis.by_distance.as_ref().and_then(|counts| counts.last()).unwrap_or(&1);
    for (number, board) in (1..).zip(&analysis.hardest) {
        writeln!(output, "\nhardest board {number} of {hardest}:")?;
        write_rows(output, board)?;
    }
    Ok(())
}

/// Packs the cells of a row unless one has two digits. `None` is a hole.
fn write_rows<T: Copy + Into<Option<u8>>>(output: &mut dyn Write, rows: &[Vec<T>]) -> io::Result<()> {
    let separator = if rows.iter().flatten().any(|&cell| cell.into() > Some(9)) { " " } else { "" };
    let spelled = |&cell: &T| cell.into().map_or_else(|| "_".into(), |number| number.to_string());
    rows.iter().try_for_each(|row| {
        writeln!(output, "{}", row.iter().map(spelled).collect::<Vec<_>>().join(separator))
    })
}

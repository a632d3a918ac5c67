//! `rookwise analyze`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::Size;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::toggle::{Analysis, Goal, Toggle};
use serde_json::json;

use crate::puzzles::{BoardFlags, puzzle_names};
use crate::terminal::{parse_seconds, print, read_from, search};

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
        let family = self.board.family(self.puzzle)?;
        if family.setup().is_some_and(|setup| !matches!(setup.goal, Goal::State(_))) {
            bail!(
                "analyze counts boards for a goal of one state, and any state gives the same figures; leave out the goal"
            );
        }
        let (analysis, puzzle, width) = match (self.size, family.setup(), &self.file) {
            (Some(size), Some(setup), _) => (
                Analysis::of_size(size, setup)?,
                self.distances.then(|| Toggle::blank(size, setup)).transpose()?,
                size.columns,
            ),
            (_, _, Some(file)) => {
                let AnyPuzzle::Toggle(puzzle) = read_from(file, |input| family.read(input))? else {
                    bail!("analyze is for the toggle puzzles")
                };
                // Buttons that are no cells stand in one row.
                let width = if puzzle.button_cell(0).is_some() { puzzle.size().columns } else { usize::MAX };
                (Analysis::of(&puzzle)?, self.distances.then_some(puzzle), width)
            }
            _ => bail!("--size is for fridge, toggle and lights-out; give a file of any other toggle puzzle"),
        };
        let distances =
            puzzle.map(|puzzle| search(self.time_limit, |budget| puzzle.distances(budget)).0).transpose()?;
        print(|output| match self.format {
            Format::Text => write_text(output, &analysis, width, distances.as_deref()),
            Format::Json => write_json(output, &analysis, width, distances.as_deref()),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn product(powers: &[(u8, u64)]) -> Option<u64> {
    powers.iter().try_fold(1_u64, |product, &(prime, power)| {
        product.checked_mul(u64::from(prime).checked_pow(power.try_into().ok()?)?)
    })
}

/// "1024", or "2^100 * 3^7" for a number too long to read.
fn spelled(powers: &[(u8, u64)]) -> String {
    product(powers).filter(|&number| number < 1_000_000_000_000).map_or_else(
        || powers.iter().map(|(prime, power)| format!("{prime}^{power}")).collect::<Vec<_>>().join(" * "),
        |number| number.to_string(),
    )
}

fn write_text(
    output: &mut dyn Write,
    analysis: &Analysis,
    width: usize,
    distances: Option<&[u64]>,
) -> io::Result<()> {
    const SHOWN_PATTERNS: usize = 8;
    match analysis.solvable_one_in.as_slice() {
        [] => writeln!(output, "solvable boards: all")?,
        powers => writeln!(output, "solvable boards: 1 in {}", spelled(powers))?,
    }
    writeln!(output, "solutions for each: {}", spelled(&analysis.solutions_each))?;
    if let Some(nullity) = analysis.nullity {
        writeln!(output, "nullity: {nullity}")?;
    }
    let patterns = analysis.quiet_patterns.len() + analysis.patterns_left_out;
    for (number, pattern) in (1..).zip(&analysis.quiet_patterns).take(SHOWN_PATTERNS) {
        writeln!(output, "\nquiet pattern {number} of {patterns} (presses that change nothing):")?;
        let separator = if pattern.iter().any(|&times| times > 9) { " " } else { "" };
        for row in pattern.chunks(width) {
            writeln!(output, "{}", row.iter().map(u8::to_string).collect::<Vec<_>>().join(separator))?;
        }
    }
    if let Some(distances) = distances {
        writeln!(output, "\npresses  boards")?;
        distances
            .iter()
            .enumerate()
            .try_for_each(|(presses, boards)| writeln!(output, "{presses:7}  {boards}"))?;
    }
    Ok(())
}

fn write_json(
    output: &mut dyn Write,
    analysis: &Analysis,
    width: usize,
    distances: Option<&[u64]>,
) -> io::Result<()> {
    let number = |powers: &[(u8, u64)]| json!({"value": product(powers), "prime_powers": powers});
    let patterns: Vec<Vec<&[u8]>> =
        analysis.quiet_patterns.iter().map(|pattern| pattern.chunks(width).collect()).collect();
    let mut report = json!({
        "nullity": analysis.nullity,
        "solvable_one_in": number(&analysis.solvable_one_in),
        "solutions_each": number(&analysis.solutions_each),
        "quiet_patterns": patterns,
        "patterns_left_out": analysis.patterns_left_out,
    });
    if let Some(distances) = distances {
        report["by_distance"] = json!(distances);
    }
    writeln!(output, "{report}")
}

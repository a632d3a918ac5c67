//! `rookwise gen`

use std::fmt::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::Size;
use rookwise::contest::{Contest, Recipe};
use rookwise::spec::Name;
use rookwise::toggle::Level;

use crate::puzzles::{BoardFlags, ContestName, puzzle_names, with_contest};
use crate::terminal::{exit_code, parse_seconds, print, say, search};

#[derive(Args)]
#[command(after_help = shapes_and_examples())]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// The size [default: small, or the contest's largest for --shape largest]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// The same seed gives the same puzzle on every platform and in every release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// What the test stresses; see the list below [default: random]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Make a board whose fewest presses are exactly N
    #[arg(long, value_name = "N", conflicts_with = "shape")]
    presses: Option<u64>,
    /// The number of chips in a table
    #[arg(long, value_name = "N")]
    chips: Option<usize>,
    /// The number of colours in a picture
    #[arg(long, value_name = "N", alias = "colours")]
    colors: Option<usize>,
    /// How long to look for a level with --presses
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: BoardFlags,
}

fn shapes_and_examples() -> String {
    let mut help = String::from("Shapes (* is outside the contest):\n");
    for &name in ContestName::value_variants() {
        let _ = writeln!(help, "  {name}");
        for shape in with_contest!(name, P => P::SHAPES) {
            let _ = writeln!(
                help,
                "    {:15}{}{}",
                shape.name,
                shape.about,
                if shape.in_contest { "" } else { " *" }
            );
        }
    }
    help + "
Examples:
  rookwise gen paint --size 20x30 --seed 7
  rookwise gen chips --shape huge-cell --size 300x300
  rookwise gen lights-out --size 5x5 --presses 12"
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let recipe = Recipe::new(self.seed).with_shape(self.shape.as_deref()).with_size(self.size);
        let puzzle = self
            .board
            .family(self.puzzle, None)?
            .generate(&recipe.with_chips(self.chips).with_colors(self.colors))?;
        let Some(presses) = self.presses else {
            return print(|output| write!(output, "{puzzle}")).map(|()| ExitCode::SUCCESS);
        };
        let Some(like) = puzzle.as_toggle() else { bail!("--presses is for fridge, toggle and lights-out") };
        let level = search(self.time_limit, |budget| like.level_of(presses, self.seed, budget)).0?;
        match &level {
            Level::Found(level) => print(|output| write!(output, "{level}"))?,
            missing => say(missing.summary(presses)),
        }
        Ok(exit_code(matches!(level, Level::Found(_))))
    }
}

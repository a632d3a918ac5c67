//! `rookwise gen`

use std::fmt::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::Size;
use rookwise::contest::{self, Contest, Recipe};
use rookwise::toggle::{Level, Setup, Toggle};

use crate::puzzles::{BoardFlags, ContestName, Name, with_contest};
use crate::terminal::{exit_code, parse_seconds, print, say, search};

#[derive(Args)]
#[command(after_help = shapes_and_examples())]
pub struct Arguments {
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
        let is_plain_fridge =
            self.puzzle == Name::Fridge && self.presses.is_none() && self.board == BoardFlags::default();
        match (self.puzzle, self.board.setup(self.puzzle)?) {
            (_, Some(_)) if is_plain_fridge => self.test(ContestName::Fridge),
            (_, Some(setup)) => self.level(setup),
            (Name::Chips | Name::Paint, _) if self.presses.is_some() => {
                bail!("--presses is for fridge, toggle and lights-out")
            }
            (Name::Chips, _) => self.test(ContestName::Chips),
            (Name::Paint, _) => self.test(ContestName::Paint),
            (name, _) => bail!("gen makes no {name} puzzles; for a board use toggle or lights-out"),
        }
    }

    fn test(self, name: ContestName) -> Result<ExitCode> {
        let mut recipe = Recipe::default();
        (recipe.shape, recipe.size, recipe.seed) = (self.shape, self.size, self.seed);
        (recipe.chips, recipe.colors) = (self.chips, self.colors);
        with_contest!(name, P => {
            let puzzle: P = contest::generate(&recipe)?;
            print(|output| write!(output, "{puzzle}"))?;
        });
        Ok(ExitCode::SUCCESS)
    }

    fn level(self, mut setup: Setup) -> Result<ExitCode> {
        if self.shape.is_some_and(|shape| shape != "random") || self.chips.or(self.colors).is_some() {
            bail!(
                "a level takes --size, --seed and --presses; --shape, --chips and --colors are for the contests"
            );
        }
        let side = if self.puzzle == Name::Fridge { 4 } else { 5 };
        if self.puzzle == Name::Fridge && setup.modulus == 2 {
            setup.symbols.get_or_insert_with(|| "-+".into());
        }
        let blank = Toggle::blank(self.size.unwrap_or(Size::new(side, side)), &setup)?;
        let Some(presses) = self.presses else {
            return print(|output| write!(output, "{}", blank.random_level(self.seed)))
                .map(|()| ExitCode::SUCCESS);
        };
        let level = search(self.time_limit, |budget| blank.level_of(presses, self.seed, budget)).0?;
        match &level {
            Level::Found(level) => print(|output| write!(output, "{level}"))?,
            missing => say(missing.summary(presses)),
        }
        Ok(exit_code(matches!(level, Level::Found(_))))
    }
}

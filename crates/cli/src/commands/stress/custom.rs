//! The user's generator, reference, checker and validator, as the source of a stress test.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use rookwise::{Budget, Verdict};

use super::excerpt::printable;
use super::generator::Generator;
use super::helper::Helper;
use super::program::{Ending, Program, Run};
use super::shrink::shrink;
use super::source::{Fails, Judgement, LARGE_BYTES, Shrunk, Source};

const USUAL_MOST_SIZE: u32 = 30;
/// Shrinking tries so many seeds of each size.
const SEEDS_A_SIZE: u64 = 25;

#[derive(Args)]
#[command(next_help_heading = "Your own problem (custom)")]
pub struct CustomFlags {
    /// Prints an input. It is called with SEED SIZE, and SIZE rises from 1
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    /// A solution that is known to be right, however slow
    #[arg(long, value_name = "COMMAND")]
    reference: Option<String>,
    /// Is called with IN OUT ANS, and accepts by exiting 0 [default: compare word by word]
    #[arg(long, value_name = "COMMAND")]
    checker: Option<String>,
    /// Reads an input, and exits 0 if it is valid. With it, a failing input is shrunk to a smallest valid one
    #[arg(long, value_name = "COMMAND")]
    validator: Option<String>,
    /// The last SIZE [default: 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_size: Option<u32>,
}

impl CustomFlags {
    /// The flags that were given, as words of a command line.
    pub fn words(&self) -> Vec<String> {
        let size = self.max_size.map(|size| size.to_string());
        let flags = [
            ("--generator", &self.generator),
            ("--reference", &self.reference),
            ("--checker", &self.checker),
            ("--validator", &self.validator),
            ("--max-size", &size),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value.clone()?])).flatten().collect()
    }

    /// `seed_time` is how long shrinking may try other seeds, before it edits the input itself.
    pub fn source(&self, tested: &Program, seed_time: Duration) -> Result<CustomSource> {
        let optional = |role, command: &Option<String>| {
            command.as_ref().map(|command| Helper::new(role, command, tested)).transpose()
        };
        let required = |role, command| {
            optional(role, command)?.with_context(|| format!("`stress custom` needs --{role} COMMAND"))
        };
        Ok(CustomSource {
            generator: Generator::new(
                required("generator", &self.generator)?,
                self.max_size.unwrap_or(USUAL_MOST_SIZE),
            ),
            reference: required("reference", &self.reference)?,
            checker: optional("checker", &self.checker)?,
            validator: optional("validator", &self.validator)?,
            seed_time,
        })
    }
}

pub struct CustomSource {
    generator: Generator,
    reference: Helper,
    checker: Option<Helper>,
    validator: Option<Helper>,
    seed_time: Duration,
}

#[derive(Clone)]
pub struct Case {
    seed: u64,
    size: u32,
    input: Vec<u8>,
    /// Whether shrinking has changed what the generator printed.
    is_edited: bool,
}

impl CustomSource {
    /// A case from the generator. The validator, if there is one, must accept it.
    fn generate(&self, seed: u64, size: u32) -> Result<Case> {
        let case = Case { seed, size, input: self.generator.input(seed, size)?, is_edited: false };
        self.validate(&case).map(|()| case)
    }

    fn validate(&self, case: &Case) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let run = validator.program.run(&case.input).context("--validator")?;
        let cause = match run.ending {
            Ending::Exited(status) if status.success() => return Ok(()),
            Ending::Exited(status) => {
                format!("it rejects the generator's input, with {status}; one of the two is wrong")
            }
            _ => run.mishap(&validator.program).unwrap_or_default(),
        };
        Err(validator.fault(&cause, &run, &self.command(case)))
    }

    /// Tries other seeds at rising sizes, and keeps the shortest failing input of the first size that has one.
    fn with_other_seed(&self, mut best: Case, budget: &Budget, fails: &mut Fails<'_, Case>) -> Case {
        let (mut tried, mut size, own) = (HashSet::new(), 1, Budget::within(self.seed_time));
        while size <= best.size {
            for seed in 1..=SEEDS_A_SIZE {
                if budget.is_over() || own.is_over() {
                    return best;
                }
                let Ok(input) = self.generator.input(seed, size) else { continue };
                let case = Case { seed, size, input, is_edited: false };
                if case.input.len() < best.input.len() && tried.insert(case.input.clone()) && fails(&case) {
                    best = case;
                }
            }
            size += (size / 4).max(1);
        }
        best
    }

    /// The checker's run, if it rejects the output.
    fn rejection(&self, checker: &Helper, case: &Case, output: &[u8], answer: &[u8]) -> Result<Option<Run>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let paths = ["in", "out", "ans"].map(|name| folder.path().join(name));
        paths
            .iter()
            .zip([&case.input, output, answer])
            .try_for_each(|(path, bytes)| fs::write(path, bytes))?;
        let program = checker.with_arguments(paths);
        let run = program.run(&[]).context("--checker")?;
        match run.ending {
            Ending::Exited(status) if status.code().is_some() => Ok((!status.success()).then_some(run)),
            _ => Err(checker.fault(&run.mishap(&program).unwrap_or_default(), &run, &self.command(case))),
        }
    }
}

/// The first word in which two texts differ.
fn difference(output: &[u8], answer: &[u8]) -> Option<String> {
    let [mut own, mut right] =
        [output, answer].map(|text| text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()));
    let shown = |word: Option<&[u8]>| {
        word.map_or("nothing".into(), |word| format!("`{}`", printable(&String::from_utf8_lossy(word), 40)))
    };
    let pairs = std::iter::from_fn(|| Some((own.next(), right.next())).filter(|pair| *pair != (None, None)));
    let (number, (own, right)) = (1..).zip(pairs).find(|(_, (own, right))| own != right)?;
    Some(format!("word {number} is {}, but the reference has {}", shown(own), shown(right)))
}

impl Source for CustomSource {
    type Case = Case;

    /// The sizes rise geometrically, since most mistakes show on tiny inputs.
    fn cases(&self, runs: u32, seed: u64) -> impl Iterator<Item = Result<Case>> {
        (0..runs).map(move |run| {
            let size =
                f64::from(self.generator.most_size).powf(f64::from(run) / f64::from((runs - 1).max(1)));
            // The seeds fit a C `int`.
            self.generate(
                seed.wrapping_sub(1).wrapping_mul(1_000_003).wrapping_add(run.into()) % 1_000_000_007 + 1,
                size.round() as u32,
            )
        })
    }

    fn input<'a>(&self, case: &'a Case) -> &'a [u8] {
        &case.input
    }

    fn describe(&self, case: &Case) -> String {
        if case.is_edited || !self.is_repeatable() {
            let lines = case.input.split_inclusive(|&byte| byte == b'\n').count();
            return format!(
                "test of {lines} {} and {} bytes",
                if lines == 1 { "line" } else { "lines" },
                case.input.len()
            );
        }
        format!("test of size {} with seed {}", case.size, case.seed)
    }

    fn label(&self, case: &Case) -> String {
        format!("size {}, seed {}", case.size, case.seed)
    }

    fn command(&self, case: &Case) -> String {
        self.generator.command(case.seed, case.size)
    }

    fn is_large(&self, case: &Case) -> bool {
        case.input.len() > LARGE_BYTES
    }

    fn judge(&self, case: &Case, output: &[u8]) -> Result<Judgement> {
        let judgement = |verdict, message| Judgement { verdict, message, is_minor: false };
        let answer = self.right_answer(case)?;
        let cause = match &self.checker {
            None => difference(output, &answer),
            Some(checker) => {
                let Some(run) = self.rejection(checker, case, output, &answer)? else {
                    return Ok(judgement(Verdict::Accepted, String::new()));
                };
                // A checker that crashes exits as one that rejects does.
                if let Some(run) = self.rejection(checker, case, &answer, &answer)? {
                    bail!(checker.fault("it rejects the reference's answer too", &run, &self.command(case)));
                }
                let said = String::from_utf8_lossy(&[run.output, run.errors].concat()).into_owned();
                let last = said.lines().rfind(|line| !line.trim().is_empty());
                Some(last.map_or("the checker rejects it".into(), |line| {
                    format!("the checker says: {}", printable(line, 200))
                }))
            }
        };
        Ok(judgement(
            if cause.is_some() { Verdict::Wrong } else { Verdict::Accepted },
            cause.unwrap_or_default(),
        ))
    }

    fn right_answer(&self, case: &Case) -> Result<Vec<u8>> {
        self.reference.output(&self.reference.program, &case.input, &self.command(case))
    }

    fn shrink(&self, case: Case, budget: &Budget, fails: &mut Fails<'_, Case>) -> Result<Shrunk<Case>> {
        let mut fails = |case: &Case| self.validate(case).is_ok() && fails(case);
        let own = if self.generator.habits().follows_size {
            self.with_other_seed(case, budget, &mut fails)
        } else {
            case
        };
        let mut edited = None;
        let is_finished = str::from_utf8(&own.input).map_or(true, |input| {
            shrink(input, self.validator.is_some(), budget, |text| {
                let case = Case { input: text.into(), is_edited: true, ..own };
                fails(&case) && {
                    edited = Some(case);
                    true
                }
            })
        });
        Ok(match self.validator {
            Some(_) => Shrunk { case: edited.unwrap_or(own), unchecked: None, is_finished },
            None => Shrunk { case: own, unchecked: edited, is_finished },
        })
    }

    fn is_known_valid(&self, case: &Case) -> bool {
        !case.is_edited || self.validator.is_some()
    }

    fn has_answer(&self, case: &Case) -> bool {
        self.right_answer(case).is_ok()
    }

    fn is_repeatable(&self) -> bool {
        self.generator.habits().is_repeatable
    }

    fn flaws(&self) -> Vec<&'static str> {
        self.generator.habits().flaws()
    }

    fn halved(&self, case: &Case) -> Result<Option<Case>> {
        (case.size > 1 && self.generator.habits().follows_size)
            .then(|| self.generate(case.seed, case.size / 2))
            .transpose()
    }
}

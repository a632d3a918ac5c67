//! The user's generator, reference and checker, as the source of a stress test.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use rookwise::{Budget, Verdict};

use super::excerpt::{excerpt, printable};
use super::program::{Ending, Program, Run, for_shell};
use super::source::{LARGE_BYTES, Source};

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
            ("--max-size", &size),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value.clone()?])).flatten().collect()
    }

    /// The helpers have the limits of the program under test.
    pub fn source(&self, tested: &Program) -> Result<CustomSource> {
        let helper = |role: &'static str, command: &Option<String>| {
            let command =
                command.as_ref().with_context(|| format!("`stress custom` needs --{role} COMMAND"))?;
            let words = shlex::split(command).filter(|words| !words.is_empty());
            let words = words.with_context(|| {
                format!("--{role}: the command is empty, or has a quote that is not closed")
            })?;
            anyhow::Ok(Helper {
                role,
                program: tested.with_words(words.into_iter().map(OsString::from).collect()),
            })
        };
        Ok(CustomSource {
            generator: helper("generator", &self.generator)?,
            reference: helper("reference", &self.reference)?,
            checker: self.checker.is_some().then(|| helper("checker", &self.checker)).transpose()?,
            most_size: self.max_size.unwrap_or(USUAL_MOST_SIZE),
        })
    }
}

struct Helper {
    role: &'static str,
    program: Program,
}

impl Helper {
    fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Program {
        self.program.with_words(
            self.program.words.iter().cloned().chain(arguments.into_iter().map(Into::into)).collect(),
        )
    }

    /// The error for a run that went wrong, through no fault of the program under test.
    fn fault(&self, cause: &str, run: &Run, making: &str) -> anyhow::Error {
        let advice =
            if run.ending == Ending::TimedOut { "\nlower --max-size, or raise --time-limit" } else { "" };
        let errors =
            if run.errors.is_empty() { String::new() } else { excerpt("its standard error", &run.errors) };
        anyhow::anyhow!(
            "the {} failed, and not your program: {cause}\nthe input comes from: {making}{advice}{}",
            self.role,
            errors.trim_end()
        )
    }

    fn output(&self, program: &Program, input: &[u8], making: &str) -> Result<Vec<u8>> {
        let run = program.run(input).with_context(|| format!("--{}", self.role))?;
        match run.mishap(program) {
            Some(cause) => Err(self.fault(&cause, &run, making)),
            None => Ok(run.output),
        }
    }
}

pub struct CustomSource {
    generator: Helper,
    reference: Helper,
    checker: Option<Helper>,
    most_size: u32,
}

pub struct Case {
    seed: u64,
    size: u32,
    input: Vec<u8>,
}

impl CustomSource {
    fn generating(&self, seed: u64, size: u32) -> Program {
        self.generator.with_arguments([seed.to_string(), size.to_string()])
    }

    fn generate(&self, seed: u64, size: u32) -> Result<Case> {
        let program = self.generating(seed, size);
        let input = self.generator.output(&program, &[], &for_shell(&program.words))?;
        ensure!(
            !input.is_empty(),
            "the generator printed nothing, when it was run as: {}",
            for_shell(&program.words)
        );
        Ok(Case { seed, size, input })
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
            let size = f64::from(self.most_size).powf(f64::from(run) / f64::from((runs - 1).max(1)));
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
        format!("test of size {} with seed {}", case.size, case.seed)
    }

    fn label(&self, case: &Case) -> String {
        format!("size {}, seed {}", case.size, case.seed)
    }

    fn command(&self, case: &Case) -> String {
        for_shell(&self.generating(case.seed, case.size).words)
    }

    fn is_large(&self, case: &Case) -> bool {
        case.input.len() > LARGE_BYTES
    }

    fn judge(&self, case: &Case, output: &[u8]) -> Result<(Verdict, String)> {
        let answer = self.right_answer(case)?;
        let cause = match &self.checker {
            None => difference(output, &answer),
            Some(checker) => {
                let Some(run) = self.rejection(checker, case, output, &answer)? else {
                    return Ok((Verdict::Accepted, String::new()));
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
        Ok(cause.map_or((Verdict::Accepted, String::new()), |cause| (Verdict::Wrong, cause)))
    }

    fn right_answer(&self, case: &Case) -> Result<Vec<u8>> {
        self.reference.output(&self.reference.program, &case.input, &self.command(case))
    }

    /// Tries other seeds at rising sizes, and keeps the shortest failing input of the first size that has one.
    fn shrink(
        &self,
        mut best: Case,
        budget: &Budget,
        fails: &mut dyn FnMut(&Case) -> bool,
    ) -> Result<(Case, bool)> {
        let (mut tried, mut size) = (HashSet::new(), 1);
        while size <= best.size {
            for seed in 1..=SEEDS_A_SIZE {
                if budget.is_over() {
                    return Ok((best, false));
                }
                let Ok(case) = self.generate(seed, size) else { continue };
                if (size, case.input.len()) < (best.size, best.input.len())
                    && tried.insert(case.input.clone())
                    && fails(&case)
                {
                    best = case;
                }
            }
            size += (size / 4).max(1);
        }
        Ok((best, true))
    }

    fn halved(&self, case: &Case) -> Result<Option<Case>> {
        (case.size > 1).then(|| self.generate(case.seed, case.size / 2)).transpose()
    }
}

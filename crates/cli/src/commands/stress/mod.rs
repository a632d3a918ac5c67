//! `rookwise stress`

mod contest;
mod custom;
mod excerpt;
mod failure;
mod generator;
mod growth;
mod helper;
mod memory;
mod peaks;
mod program;
mod shell;
mod shrink;
mod source;
mod streams;

use std::collections::HashSet;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use indicatif::ProgressBar;
use rookwise::Budget;
use rookwise_judging::Problem;

use self::contest::ContestSource;
use self::custom::CustomFlags;
use self::excerpt::summary;
use self::failure::{Failure, SANITIZERS, SAVED};
use self::growth::Growth;
use self::peaks::Peaks;
use self::program::{Ending, Interrupted, Program};
use self::shell::for_shell;
use self::source::{Shrunk, Source};
use crate::puzzles::problem_values;
use crate::terminal::{catch_termination, exit_code, parse_seconds, print, progress_bar, say};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise stress poj2965 -- ./a.out
  rookwise stress chips --time-limit 5 --memory-limit 256 --save failing -- python3 solution.py
  rookwise stress custom --generator 'python3 gen.py' --reference ./slow -- ./a.out")]
pub struct Arguments {
    #[arg(value_parser = names(), ignore_case = true)]
    puzzle: String,
    /// How many inputs to try, from tiny to the largest
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The same seed and number of runs give the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long a program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// How much memory a program may hold [default: any]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// How long to shrink a failing input
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    shrink_time: Duration,
    /// The folder for input.txt and output.txt [default: a new stress-PUZZLE-N]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The program and its arguments; it is run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    custom: CustomFlags,
}

/// The case to report, and what was learnt about it.
struct Findings<Case> {
    case: Case,
    failure: Failure,
    text: String,
    /// A smaller input that fails too, and may not be valid. It is empty if there is none.
    unchecked: Vec<u8>,
}

fn names() -> PossibleValuesParser {
    let custom = PossibleValue::new("custom").help("Any problem, with your generator and reference");
    PossibleValuesParser::new(problem_values(|_| true).chain([custom]))
}

impl Arguments {
    pub fn run(mut self) -> Result<ExitCode> {
        self.puzzle.make_ascii_lowercase();
        let program = Program {
            words: self.command.clone(),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.map_or(u64::MAX, |mebibytes| u64::from(mebibytes) << 20),
            interrupted: catch_termination()?,
        };
        let bar = progress_bar(self.runs.into());
        let result = if let Some(problem) = Problem::named(&self.puzzle) {
            ensure!(self.custom.words().is_empty(), "{} is for `stress custom`", self.custom.words()[0]);
            self.stress(&ContestSource(problem), &program, &bar)
        } else {
            self.stress(&self.custom.source(&program, self.shrink_time / 3)?, &program, &bar)
        };
        bar.finish_and_clear();
        if result.as_ref().is_err_and(anyhow::Error::is::<Interrupted>) {
            say(format_args!("interrupted in run {}; no failure before it", bar.position() + 1));
            return Ok(ExitCode::from(INTERRUPTED));
        }
        result
    }

    fn stress<S: Source>(&self, source: &S, program: &Program, bar: &ProgressBar) -> Result<ExitCode> {
        self.check_folder()?;
        let (mut peaks, hasher, mut inputs) = (Peaks::default(), RandomState::new(), HashSet::new());
        // A judge may let a wrong order or a wrong tie pass, so any other fault is reported first.
        let mut minor = None;
        for (number, case) in (1..).zip(source.cases(self.runs, self.seed)) {
            bar.set_message(format!("run {number} of {}", self.runs));
            let case = case?;
            let label = format!("run {number} of {} ({})", self.runs, source.label(&case));
            let run = program.run(source.input(&case))?;
            peaks.note(&run, &label, &source.command(&case));
            inputs.insert(hasher.hash_one(source.input(&case)));
            match Failure::of(run, program, source, &case)? {
                Some(failure) if failure.is_minor() => _ = minor.get_or_insert((label, case, failure)),
                Some(failure) => return self.report(source, program, bar, &label, case, failure),
                None => {}
            }
            bar.inc(1);
        }
        if let Some((label, case, failure)) = minor {
            let label = format!("{label}, and no run found a fault of another kind");
            return self.report(source, program, bar, &label, case, failure);
        }
        bar.finish_and_clear();
        print(|output| {
            writeln!(output, "no failure in {} runs with seed {}", self.runs, self.seed)?;
            if 2 * inputs.len() < self.runs as usize {
                writeln!(output, "but only {} of the inputs differed", inputs.len())?;
            }
            source.flaws().iter().try_for_each(|flaw| writeln!(output, "{flaw}"))?;
            let limits = Problem::named(&self.puzzle).and_then(|problem| problem.materials);
            peaks.write(limits, source.is_repeatable(), output)?;
            writeln!(output, "if a judge still rejects it: {SANITIZERS}")
        })?;
        Ok(ExitCode::SUCCESS)
    }

    fn report<S: Source>(
        &self,
        source: &S,
        program: &Program,
        bar: &ProgressBar,
        label: &str,
        case: S::Case,
        failure: Failure,
    ) -> Result<ExitCode> {
        // Shrinking a time-out would end at the size that just passes the limit, which says nothing of the cause.
        let Findings { case, failure, text, unchecked } = if failure.ending() == Ending::TimedOut {
            bar.set_message("timing smaller inputs");
            let (case, failure, text) = Growth::measure(source, program, case, failure)?;
            Findings { case, failure, text, unchecked: Vec::new() }
        } else {
            self.shrink(source, program, bar, case, failure)?
        };
        bar.finish_and_clear();

        let right = source.right_answer(&case)?;
        let saved = self.folder().and_then(|folder| Ok((failure.save(&right, &unchecked, &folder)?, folder)));
        print(|output| {
            writeln!(output, "failed on {label}\n{text}")?;
            source.flaws().iter().try_for_each(|flaw| writeln!(output, "{flaw}"))?;
            writeln!(output)?;
            failure.write(&right, output)?;
            if !unchecked.is_empty() {
                let title = "a smaller input fails too, but may break the problem's constraints; --validator would check it";
                write!(output, "{}", summary(title, &unchecked))?;
            }
            writeln!(output)?;
            if let Ok((names, folder)) = &saved {
                writeln!(output, "saved in {}: {}", folder.display(), names.join(", "))?;
                let [input, answer] = SAVED.map(|name| for_shell(&[folder.join(name)]));
                writeln!(output, "run it again:  {} < {input}", for_shell(&self.command))?;
                if Problem::named(&self.puzzle).is_some() {
                    writeln!(
                        output,
                        "watch it:      rookwise show {} {input} --answer {answer}",
                        self.puzzle
                    )?;
                }
            }
            if source.is_repeatable() {
                writeln!(output, "repeat it all: {}", self.command_line())
            } else {
                Ok(())
            }
        })?;
        saved.map(|_| exit_code(false))
    }

    /// The smallest case that fails in the same way, its failure, and what shrinking found.
    fn shrink<S: Source>(
        &self,
        source: &S,
        program: &Program,
        bar: &ProgressBar,
        case: S::Case,
        first: Failure,
    ) -> Result<Findings<S::Case>> {
        let (progress, length) = (bar.clone(), f64::from(self.runs));
        let budget = Budget::within(self.shrink_time)
            .stop_on(program.interrupted.clone())
            .on_progress(move |spent| progress.set_position((spent.share * length) as u64));
        bar.set_message("shrinking");
        let mut simplest = None;
        let Shrunk { case, unchecked, is_finished } = source.shrink(case, &budget, &mut |simpler| {
            // A run that cannot even start says nothing about this input, and the failure so far stands.
            let again =
                program.run(source.input(simpler)).and_then(|run| Failure::of(run, program, source, simpler));
            let Some(again) = again.ok().flatten().filter(|again| again.is_like(&first)) else {
                return false;
            };
            // Without a verdict the reference has not run yet. An input on which it fails too proves nothing.
            if !again.has_verdict() && !source.has_answer(simpler) {
                return false;
            }
            bar.set_message(format!("shrinking: {}", source.describe(simpler)));
            if source.is_known_valid(simpler) {
                simplest = Some(again);
            }
            true
        })?;

        let mut text = match (&simplest, is_finished) {
            (Some(_), true) => format!("shrunk to a {}", source.describe(&case)),
            (Some(_), false) => format!("shrunk to a {}, when shrinking was stopped", source.describe(&case)),
            (None, _) if unchecked.is_some() => "the input below is the generator's own".into(),
            (None, true) => "no simpler input was found to fail in the same way".into(),
            (None, false) => "shrinking was stopped before it found a simpler input".into(),
        };
        let failure = simplest.unwrap_or(first);
        let stays_large = source.is_large(unchecked.as_ref().unwrap_or(&case)) && !self.shrink_time.is_zero();
        // If the generator has a flaw, small inputs may never have been tried.
        if stays_large && source.flaws().is_empty() {
            text += "\nit stays large. A failure on large inputs alone suggests an array that is too small, or an overflow";
            if !failure.is_reported_by_sanitizer() {
                text += &format!("\nto find the line: {SANITIZERS}");
            }
        }
        let unchecked = unchecked.map_or_else(Vec::new, |case| source.input(&case).into());
        Ok(Findings { case, failure, text, unchecked })
    }

    fn command_line(&self) -> String {
        let mut words = vec![format!("rookwise stress {}", self.puzzle)];
        words.extend(self.custom.words().into_iter().map(|word| for_shell(&[word])));
        words.push(format!(
            "--seed {} --runs {} --time-limit {}",
            self.seed,
            self.runs,
            self.time_limit.as_secs_f64()
        ));
        words.extend(self.memory_limit.map(|limit| format!("--memory-limit {limit}")));
        format!("{} -- {}", words.join(" "), for_shell(&self.command))
    }

    fn check_folder(&self) -> Result<()> {
        let Some(folder) = &self.save else { return Ok(()) };
        if let Some(path) =
            SAVED.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
        {
            bail!("{} exists already; give --save another folder", path.display());
        }
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
    }

    fn folder(&self) -> Result<PathBuf> {
        if let Some(folder) = &self.save {
            return Ok(folder.clone());
        }
        let mut number = 1;
        loop {
            let folder = PathBuf::from(format!("stress-{}-{number}", self.puzzle));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                made => {
                    return made
                        .map(|()| folder)
                        .context("cannot create a folder here; name one with --save");
                }
            }
        }
    }
}

//! `rookwise stress`

mod failure;
mod memory;
mod peaks;
mod program;
mod streams;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use clap::Args;
use indicatif::ProgressBar;
use rookwise::contest::Contest;
use rookwise::levels::Order;
use rookwise::{Budget, Puzzle};
use rookwise_judging::{ContestName, Problem, right_answer, with_contest};

use self::failure::{Failure, SAVED};
use self::peaks::{Label, Peaks};
use self::program::Program;
use crate::puzzles::contest_names;
use crate::terminal::{catch_termination, exit_code, parse_seconds, print, progress_bar, say};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise stress paint -- ./a.out
  rookwise stress chips --time-limit 5 --memory-limit 256 --save failing -- python3 solution.py")]
pub struct Arguments {
    #[arg(value_parser = contest_names())]
    puzzle: ContestName,
    /// How many inputs to try, from tiny to the largest
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The same seed and number of runs give the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// How much memory the program may hold [default: any]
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
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if self.memory_limit.is_some() && !memory::IS_MEASURED {
            bail!("--memory-limit needs Linux or macOS; on Windows, use WSL");
        }
        if let Some(folder) = &self.save {
            if let Some(path) =
                SAVED.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
            {
                bail!("{} exists already; give --save another folder", path.display());
            }
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let program = Program {
            words: self.command.clone(),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.map_or(u64::MAX, |mebibytes| u64::from(mebibytes) << 20),
            interrupted: catch_termination()?,
        };
        let bar = progress_bar(self.runs.into());
        let result = with_contest!(self.puzzle, P => self.stress::<P>(&program, &bar));
        bar.finish_and_clear();
        result
    }

    fn stress<P: Contest>(&self, program: &Program, bar: &ProgressBar) -> Result<ExitCode> {
        let (problem, mut peaks) = (Problem::of(self.puzzle), Peaks::default());
        for (number, test) in (1..).zip(problem.tests::<P>(self.runs as usize, self.seed)) {
            let (order, puzzle) = test?;
            let label = self.label(number, &order, &puzzle);
            bar.set_message(format!("run {number} of {}", self.runs));
            let Some(run) = program.run(&puzzle.to_string())? else {
                bar.finish_and_clear();
                say(format_args!("interrupted in run {number}; no failure before it"));
                return Ok(ExitCode::from(INTERRUPTED));
            };
            peaks.note(&run, &label);
            if let Some(failure) = Failure::of(run, program, &puzzle)? {
                return self.shrink_and_report(program, bar, &label.words, puzzle, failure);
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        print(|output| {
            writeln!(output, "no failure in {} runs with seed {}", self.runs, self.seed)?;
            peaks.write(&problem, output)
        })?;
        Ok(ExitCode::SUCCESS)
    }

    fn label(&self, number: u32, order: &Order, puzzle: &impl Puzzle) -> Label {
        let shape = order.shape.as_deref().unwrap_or_default();
        let size = order.size.map(|size| format!(" --size {size}")).unwrap_or_default();
        Label {
            words: format!("run {number} of {} ({shape}, {})", self.runs, puzzle.describe()),
            command: format!("rookwise gen {} --shape {shape}{size} --seed {}", self.puzzle, order.seed),
        }
    }

    fn shrink_and_report<P: Contest>(
        &self,
        program: &Program,
        bar: &ProgressBar,
        test: &str,
        puzzle: P,
        mut failure: Failure,
    ) -> Result<ExitCode> {
        let (progress, length) = (bar.clone(), f64::from(self.runs));
        let budget = Budget::within(self.shrink_time)
            .stop_on(program.interrupted.clone())
            .on_progress(move |spent| progress.set_position((spent.share * length) as u64));
        bar.set_message("shrinking");
        let shrunk = rookwise::shrink(puzzle, &budget, |simpler| {
            // A run that cannot even start says nothing about this input, and the failure so far stands.
            let run = program.run(&simpler.to_string()).ok().flatten();
            let again = run.and_then(|run| Failure::of(run, program, simpler).ok().flatten());
            let Some(again) = again.filter(|again| again.is_like(&failure)) else { return false };
            bar.set_message(format!("shrinking: {}", simpler.describe()));
            failure = again;
            true
        });
        bar.finish_and_clear();

        let right = right_answer(&shrunk.puzzle)?.into_bytes();
        let saved = self.folder().and_then(|folder| Ok((failure.save(&right, &folder)?, folder)));
        print(|output| {
            let ending = if shrunk.finished { "" } else { ", when shrinking was stopped" };
            writeln!(output, "failed on {test}\nshrunk to a {}{ending}\n", shrunk.puzzle.describe())?;
            failure.write(&right, output)?;
            writeln!(output)?;
            if let Ok((names, folder)) = &saved {
                writeln!(output, "saved in {}: {}", folder.display(), names.join(", "))?;
                let [input, answer] = SAVED.map(|name| for_shell([folder.join(name).into()]));
                writeln!(output, "run it again:  {} < {input}", for_shell(self.command.clone()))?;
                writeln!(output, "watch it:      rookwise show {} {input} --answer {answer}", self.puzzle)?;
            }
            writeln!(
                output,
                "repeat it all: rookwise stress {} --seed {} --runs {} --time-limit {}{} -- {}",
                self.puzzle,
                self.seed,
                self.runs,
                self.time_limit.as_secs_f64(),
                self.memory_limit.map(|limit| format!(" --memory-limit {limit}")).unwrap_or_default(),
                for_shell(self.command.clone())
            )
        })?;
        saved.map(|_| exit_code(false))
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

/// Words quoted so that a shell takes them as they are.
fn for_shell(words: impl IntoIterator<Item = OsString>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string_lossy().into_owned()).collect();
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
}

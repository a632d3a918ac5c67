//! Times `rookwise` beside any other program, as whole processes that take turns on one input:
//!
//! ```sh
//! cargo bench --bench beside -- "$PWD/picture.txt" solve paint --vs "$PWD/a.out"
//! ```

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const PATIENCE: Duration = Duration::from_secs(5);
const LEAST_RUNS: usize = 5;
const MOST_RUNS: usize = 301;

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some(([input, ours @ ..], [_, program, theirs @ ..])) =
        words.iter().position(|word| word == "--vs").map(|at| words.split_at(at))
    else {
        println!(
            "usage: cargo bench --bench beside -- INPUT ROOKWISE_ARGUMENTS... --vs PROGRAM [ARGUMENTS...]"
        );
        return Ok(());
    };
    let (began, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < LEAST_RUNS || runs.len() < MOST_RUNS && began.elapsed() < PATIENCE {
        runs.push([seconds(env!("CARGO_BIN_EXE_rookwise"), ours, input)?, seconds(program, theirs, input)?]);
    }
    let median = |figure: fn(&[f64; 2]) -> f64| {
        let mut figures: Vec<f64> = runs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    let (ours, theirs, ratio) = (median(|run| run[0]), median(|run| run[1]), median(|run| run[1] / run[0]));
    println!(
        "rookwise {:.1} ms, {program} {:.1} ms: {ratio:.2} times as fast (medians of {})",
        1e3 * ours,
        1e3 * theirs,
        runs.len()
    );
    Ok(())
}

fn seconds(program: &str, arguments: &[String], input: &str) -> Result<f64> {
    let input = File::open(input).with_context(|| format!("cannot open {input}; give an absolute path"))?;
    let began = Instant::now();
    let status = Command::new(program)
        .args(arguments)
        .stdin(input)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    let status = status.with_context(|| format!("cannot run {program}; give an absolute path"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(began.elapsed().as_secs_f64())
}

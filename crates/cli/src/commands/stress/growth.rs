//! How the time of a slow program grows with its input.

use anyhow::Result;

use super::failure::Failure;
use super::program::{Ending, Program};
use super::source::Source;

const MOST_HALVINGS: usize = 5;
/// A shorter time is mostly that of starting a process.
const LEAST_SECONDS: f64 = 0.02;

#[derive(Default)]
pub struct Growth {
    lines: Vec<String>,
    /// The bytes and the seconds of the runs that are long enough to compare.
    timings: Vec<(f64, f64)>,
}

impl Growth {
    /// Times smaller cases of the same kind. Gives the smallest that times out, its failure, and the findings.
    pub fn measure<S: Source>(
        source: &S,
        program: &Program,
        case: S::Case,
        mut failure: Failure,
    ) -> Result<(S::Case, Failure, String)> {
        let mut cases = vec![case];
        while cases.len() <= MOST_HALVINGS
            && let Ok(Some(half)) = source.halved(&cases[cases.len() - 1])
        {
            cases.push(half);
        }
        let mut growth = Self::default();
        // Ctrl-C leaves the first failure to report.
        while let [_, .., case] = &cases[..] {
            let Ok(run) = program.run(source.input(case)) else {
                cases.truncate(1);
                break;
            };
            if run.ending == Ending::TimedOut {
                failure = Failure::of(run, program, source, case)?.unwrap_or(failure);
                break;
            }
            let (bytes, seconds) = (source.input(case).len(), run.time.as_secs_f64());
            growth.note(&format!("{seconds:.3} s"), bytes, &source.describe(case));
            growth.timings.extend((seconds >= LEAST_SECONDS).then_some((bytes as f64, seconds)));
            cases.pop();
        }
        let case = cases.pop().expect("the first case stays");
        growth.note(
            &format!("over {} s", program.time_limit.as_secs_f64()),
            source.input(&case).len(),
            &source.describe(&case),
        );
        let findings = if source.is_large(&case) || !growth.timings.is_empty() {
            growth.table()
        } else {
            format!(
                "it does not end even on a {}, which suggests an endless loop, or a search of far too many cases",
                source.describe(&case)
            )
        };
        Ok((case, failure, findings))
    }

    fn note(&mut self, time: &str, bytes: usize, description: &str) {
        self.lines.push(format!("  {time:>10} {bytes:>9} bytes  {description}"));
    }

    fn table(&self) -> String {
        let trend = match self.timings[..] {
            [.., (small, short), (large, long)] if large > 1.5 * small => {
                format!(
                    "\nfor twice the bytes it takes about {:.1} times as long; linear time would be 2",
                    2_f64.powf((long / short).ln() / (large / small).ln())
                )
            }
            _ => String::new(),
        };
        format!("how its time grows:\n{}{trend}", self.lines.join("\n"))
    }
}

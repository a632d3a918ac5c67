//! Packs for a class, in which some puzzles cannot be solved.

use rustc_hash::FxHashSet;

use super::{Order, Pack, STAGE, make_solved};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::LEVELS;
use crate::puzzle::{Outcome, Puzzle};
use crate::random::{Random, scattered};

/// How many levels in a row may lead to no new impossible puzzle, and how often each of them is altered.
const MOST_FAILURES: usize = 200;
const MOST_ALTERATIONS: usize = 32;
/// The work that it may take to decide whether a lock can be opened.
const ALLOWANCE: u64 = 1 << 28;

/// As [`make_solved`], with the order's impossible puzzles at random places.
pub fn make_with_impossible<P: Puzzle>(
    like: &P,
    order: &Order,
    budget: &Budget,
) -> Result<Pack<P, Outcome<P>>> {
    like.check_size()?;
    let wanted = order.impossible;
    if order.count() > LEVELS {
        return Err(Error::Request(format!("a pack has 1 to {LEVELS} levels")));
    } else if wanted > order.count() {
        return Err(Error::Request(format!(
            "a pack of {} cannot hold {wanted} impossible puzzles",
            order.count()
        )));
    } else if wanted > 0 && like.is_always_solvable() {
        let cause = format!("every puzzle like this can be solved ({}); try another size", like.describe());
        return Ok(Pack { levels: Vec::new(), shortfall: Some(cause) });
    }
    let solvable = order.clone().with_impossible(0).with_count(order.count() - wanted);
    let Pack { levels, shortfall } = match wanted > 0 && solvable.count() == 0 {
        true => Pack { levels: Vec::new(), shortfall: None },
        false => make_solved(like, &solvable, budget)?,
    };
    let mut levels: Vec<_> =
        levels.into_iter().map(|(level, solution)| (level, Outcome::Solved(solution))).collect();

    let (mut random, mut seen, mut failures) = (Random::new(scattered(order.seed)), FxHashSet::default(), 0);
    while seen.len() < wanted && failures < MOST_FAILURES && !budget.is_over() {
        match impossible_like(like, &mut random, budget)?
            .filter(|(puzzle, _)| seen.insert(puzzle.signature()))
        {
            Some(level) => {
                levels.insert(random.below(levels.len() + 1), level);
                failures = 0;
            }
            None => failures += 1,
        }
    }
    let cause =
        if budget.is_over() { "the time ran out" } else { "the search met no other, though one may exist" };
    let lack = (seen.len() < wanted)
        .then(|| format!("found {} of the {wanted} impossible puzzles: {cause}", seen.len()));
    let shortfall =
        shortfall.map(|cause| if wanted > 0 { format!("of the solvable puzzles, {cause}") } else { cause });
    let causes = shortfall.into_iter().chain(lack);
    Ok(Pack { levels, shortfall: causes.reduce(|first, second| format!("{first}; {second}")) })
}

/// A level with as few changes as happen to make it impossible, so that it looks like the others.
fn impossible_like<P: Puzzle>(
    like: &P,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<(P, Outcome<P>)>> {
    let mut puzzle = like.random(random.word())?;
    for _ in 0..MOST_ALTERATIONS {
        puzzle = puzzle.altered(random);
        let outcome = match puzzle.classic()? {
            Outcome::Unknown { .. } => puzzle.best(&budget.counted(ALLOWANCE, STAGE))?,
            decided => decided,
        };
        match outcome {
            _ if budget.is_over() => break,
            Outcome::Impossible(_) => return Ok(Some((puzzle, outcome))),
            _ => {}
        }
    }
    Ok(None)
}

//! Fills a pack, one attempt at a level after another.
//!
//! An attempt that fails changes which levels come next, and a count that is not proved changes their order. So such
//! attempts get an allowance of counted work. The clock only ends the pack, and the attempt that it cut is dropped.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{Order, STAGE};
use crate::budget::{Budget, SLOW_STEP};
use crate::error::{Error, Result};
use crate::puzzle::{Attempt, Outcome, Puzzle, Solution};
use crate::random::Random;

/// The work that a pack may spend on attempts that use up their allowance, which is a few seconds. Seeds depend on it.
const EFFORT: u64 = 4_000_000_000;
/// The allowances once that work is spent: for rating a level, and for finding one of a given difficulty.
const LEAST_FOR_RATING: u64 = 2 * SLOW_STEP;
const LEAST_FOR_FINDING: u64 = 32 * SLOW_STEP;

/// Why a pack is not whole.
pub enum Stop {
    /// The range lies above the hardest level, which has this count.
    NoneAbove(u64),
    NotFound,
    Time,
    Failed(Error),
}

pub struct Maker<'a, P: Puzzle> {
    like: P,
    order: &'a Order,
    budget: &'a Budget,
    effort_left: u64,
    seeds: Random,
    /// The first try takes the order's own seed, so that one level is the one that the seed has always given.
    first_seed: Option<u64>,
    levels: Vec<(P, Solution<P>)>,
    seen: FxHashSet<u64>,
    /// How many levels each difficulty has, and the difficulties that give no more.
    found: BTreeMap<Option<u64>, usize>,
    closed: BTreeSet<u64>,
}

impl<'a, P: Puzzle> Maker<'a, P> {
    pub fn new(like: &P, order: &'a Order, budget: &'a Budget) -> Self {
        Self {
            // A cache from earlier calls would save work, and so let an allowance reach further.
            like: like.unprepared(),
            order,
            budget,
            effort_left: EFFORT,
            seeds: Random::new(order.seed),
            first_seed: Some(order.seed),
            levels: Vec::new(),
            seen: FxHashSet::default(),
            found: BTreeMap::new(),
            closed: BTreeSet::new(),
        }
    }

    pub fn into_levels(self) -> Vec<(P, Solution<P>)> {
        self.levels
    }

    pub fn fill(&mut self) -> Result<(), Stop> {
        match &self.order.moves {
            Some(moves) => self.spread(*moves.start(), *moves.end()),
            None => (0..self.order.count()).try_for_each(|_| self.add(None)),
        }
    }

    /// Fills the pack from the hardest level down.
    fn spread(&mut self, least: u64, mut most: u64) -> Result<(), Stop> {
        let count = self.order.count() as u128;
        // A range may reach far past the hardest level, so its top is found before it is shared out.
        while let Err(stop) = self.add(Some(most)) {
            most = match stop {
                Stop::NoneAbove(hardest) if hardest >= least => hardest,
                Stop::NotFound if most > least => most - 1 - (most - least) / 8,
                stop => return Err(stop),
            };
        }
        let span = u128::from(most - least);
        for place in (0..count - 1).rev() {
            let wanted = least
                + if count > span { place * (span + 1) / count } else { place * span / (count - 1) } as u64;
            loop {
                let moves = self.open_near(wanted, least..=most).ok_or(Stop::NotFound)?;
                match self.add(Some(moves)) {
                    Ok(()) => break,
                    Err(Stop::NotFound | Stop::NoneAbove(_)) => self.closed.insert(moves),
                    Err(stop) => return Err(stop),
                };
            }
        }
        Ok(())
    }

    /// The difficulty that is wanted or, if that gives no more, a near one that has few levels so far.
    fn open_near(&self, wanted: u64, range: RangeInclusive<u64>) -> Option<u64> {
        let reach =
            if self.closed.contains(&wanted) { self.closed.len() + self.found.len() } else { 0 } as u64;
        let near = (0..=reach)
            .flat_map(|distance| [wanted.saturating_add(distance), wanted.saturating_sub(distance)]);
        near.filter(|moves| range.contains(moves) && !self.closed.contains(moves))
            .min_by_key(|&moves| self.found.get(&Some(moves)))
    }

    /// The work that the next attempt may do. Where every count is proved and any failure ends the pack, nothing depends
    /// on how far an attempt gets, so it may take all of the time and all threads.
    fn allowance(&self) -> Option<u64> {
        let missing = (self.order.count() - self.levels.len()) as u64;
        match &self.order.moves {
            Some(moves) if moves.start() == moves.end() => None,
            Some(_) => Some((self.effort_left / 4).max(LEAST_FOR_FINDING)),
            None if self.order.is_unique => None,
            None => Some((self.effort_left / missing.min(4)).max(LEAST_FOR_RATING)),
        }
    }

    fn add(&mut self, moves: Option<u64>) -> Result<(), Stop> {
        let attempt = match self.allowance() {
            None => self.new_level(moves, self.budget),
            Some(allowance) => {
                let counted = self.budget.counted(allowance, STAGE);
                let attempt = self.new_level(moves, &counted);
                // A pack of many levels that come easily must not run out of effort.
                if counted.work_done() > allowance / 2 {
                    self.effort_left = self.effort_left.saturating_sub(counted.work_done());
                }
                attempt
            }
        };
        if !self.budget.allows(SLOW_STEP, STAGE) {
            return Err(Stop::Time);
        }
        match attempt.map_err(Stop::Failed)? {
            Attempt::Found(level, solution) => self.levels.push((level, solution)),
            Attempt::NoneAbove(hardest) => return Err(Stop::NoneAbove(hardest)),
            Attempt::NotFound => return Err(Stop::NotFound),
        }
        *self.found.entry(moves).or_default() += 1;
        Ok(())
    }

    /// A level that is not in the pack yet.
    fn new_level(&mut self, moves: Option<u64>, budget: &Budget) -> Result<Attempt<P>> {
        // The last of n levels turns up once in n tries, or several times as rarely if it is symmetric.
        for _ in 0..200 + 100 * self.found.get(&moves).unwrap_or(&0) {
            let seed = self.first_seed.take().unwrap_or_else(|| self.seeds.word());
            let attempt = match moves {
                Some(moves) => self.like.level(moves, seed, budget)?,
                None => rated(self.like.random(seed)?, budget)?,
            };
            let Attempt::Found(level, solution) = &attempt else { return Ok(attempt) };
            let is_fit = match self.order.is_unique {
                true => level.is_unique(budget)?.filter(|_| solution.is_optimal()),
                false => Some(true),
            };
            match is_fit {
                Some(true) if self.order.count() == 1 || self.seen.insert(level.signature()) => {
                    return Ok(attempt);
                }
                Some(_) if !budget.is_over() => {}
                // Skipping an undecided level would make the pack depend on the speed of the machine.
                _ => break,
            }
        }
        Ok(Attempt::NotFound)
    }
}

/// A level of whatever difficulty its best solution shows.
fn rated<P: Puzzle>(level: P, budget: &Budget) -> Result<Attempt<P>> {
    Ok(match level.best_prepared(budget)? {
        Outcome::Solved(solution) => Attempt::Found(level, solution),
        _ => Attempt::NotFound,
    })
}

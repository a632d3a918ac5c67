//! The user's generator, and whether it uses the SEED and the SIZE that it is given.

use std::cell::OnceCell;

use anyhow::{Result, ensure};

use super::helper::Helper;
use super::program::Program;
use super::shell::for_shell;

/// The size at which a generator is examined: large enough for two seeds to differ, and quick to print.
const EXAMINED_SIZE: u32 = 30;

pub struct Generator {
    helper: Helper,
    pub most_size: u32,
    habits: OnceCell<Habits>,
}

pub struct Habits {
    /// Whether the same arguments give the same input.
    pub is_repeatable: bool,
    follows_seed: bool,
    pub follows_size: bool,
}

impl Generator {
    pub fn new(helper: Helper, most_size: u32) -> Self {
        Self { helper, most_size, habits: OnceCell::new() }
    }

    fn program(&self, seed: u64, size: u32) -> Program {
        self.helper.with_arguments([seed.to_string(), size.to_string()])
    }

    pub fn command(&self, seed: u64, size: u32) -> String {
        for_shell(&self.program(seed, size).words)
    }

    pub fn input(&self, seed: u64, size: u32) -> Result<Vec<u8>> {
        let command = self.command(seed, size);
        let input = self.helper.output(&self.program(seed, size), &[], &command)?;
        ensure!(!input.is_empty(), "the generator printed nothing, when it was run as: {command}");
        Ok(input)
    }

    /// A generator that cannot be examined gets the benefit of the doubt.
    pub fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| {
            self.examine().unwrap_or(Habits { is_repeatable: true, follows_seed: true, follows_size: true })
        })
    }

    fn examine(&self) -> Result<Habits> {
        let size = self.most_size.min(EXAMINED_SIZE);
        let inputs = |size| (1..=4).map(|seed| self.input(seed, size)).collect::<Result<Vec<_>>>();
        let (large, small) = (inputs(size)?, inputs(1)?);
        // A generator that seeds itself from the clock prints one input for a whole second.
        let follows_seed = large.iter().any(|input| *input != large[0]) || size < EXAMINED_SIZE;
        if !follows_seed {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        let is_repeatable = self.input(1, size)? == large[0];
        let bytes = |inputs: &[Vec<u8>]| inputs.iter().map(Vec::len).sum::<usize>();
        let follows_size = match is_repeatable {
            true => size == 1 || small != large,
            false => size < EXAMINED_SIZE || 3 * bytes(&small) < 2 * bytes(&large),
        };
        Ok(Habits { is_repeatable, follows_seed, follows_size })
    }
}

impl Habits {
    pub fn flaws(&self) -> Vec<&'static str> {
        let seed = match (self.is_repeatable, self.follows_seed) {
            (false, _) => Some(
                "the generator ignores SEED and seeds itself, so this run cannot be repeated; seed it with its first argument",
            ),
            (true, false) => Some(
                "the generator ignores SEED, so each size has one input; seed it with its first argument",
            ),
            (true, true) => None,
        };
        let size = "the generator ignores SIZE, so the inputs do not grow from tiny ones; let its second argument set the size";
        seed.into_iter().chain((!self.follows_size).then_some(size)).collect()
    }
}

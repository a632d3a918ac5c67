//! The table of a two-state wiring whose lights fit in one word, and whose buttons fit in another.
//!
//! Modulo 2 the reduction of a start is affine, so it is the sum of one looked-up value for every eight lights.

use super::IMPOSSIBLE;
use crate::algebra::Digits;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

pub struct Packed {
    cells: usize,
    buttons: usize,
    /// The reduction of the start whose lights are all 0: the lights that remain, and above them the presses.
    blank: u128,
    /// For each group of eight lights, what each of its 256 states adds to that.
    groups: Vec<[u128; 256]>,
    patterns: Vec<u64>,
}

impl Packed {
    /// `reduce` gives the lights that remain of a start, followed by the presses.
    pub fn new(cells: usize, patterns: &[Digits], mut reduce: impl FnMut(&[u8]) -> Vec<u8>) -> Self {
        let word = |bits: &[u8]| bits.iter().rfold(0, |word, &bit| word << 1 | u128::from(bit));
        let mut reduced = |lit: Option<usize>| {
            let start: Vec<u8> = (0..cells).map(|light| (Some(light) == lit).into()).collect();
            let bits = reduce(&start);
            word(&bits[..cells]) | word(&bits[cells..]) << 64
        };
        let (blank, mut groups) = (reduced(None), vec![[0; 256]; cells.div_ceil(8)]);
        for light in 0..cells {
            let change = reduced(Some(light)) ^ blank;
            for (lit, sum) in groups[light / 8].iter_mut().enumerate() {
                *sum ^= if lit >> (light % 8) & 1 == 1 { change } else { 0 };
            }
        }
        let buttons = patterns[0].len();
        Self {
            cells,
            buttons,
            blank,
            groups,
            patterns: patterns.iter().map(|pattern| pattern.words()[0]).collect(),
        }
    }

    #[inline(always)]
    pub fn solve(&self, starts: &[u8], counts: &mut [i32], residues: &mut [u8]) {
        let mut outputs = residues.chunks_exact_mut(self.buttons);
        for (start, count) in starts.chunks_exact(self.cells).zip(counts) {
            let (reduced, output) = (self.reduce(start), outputs.next());
            if reduced as u64 != 0 {
                *count = IMPOSSIBLE;
                continue;
            }
            let solution = (reduced >> 64) as u64;
            // With the index below the count in one number, the search for the least compiles to vector instructions.
            let key = |(index, pattern): (usize, &u64)| {
                u64::from((solution ^ pattern).count_ones()) << 32 | index as u64
            };
            let least = self.patterns.iter().enumerate().map(key).fold(u64::MAX, u64::min);
            *count = (least >> 32) as i32;
            if let Some(output) = output {
                unpack(solution ^ self.patterns[least as u32 as usize], output);
            }
        }
    }

    #[inline(always)]
    fn reduce(&self, start: &[u8]) -> u128 {
        let (whole, rest) = start.as_chunks::<8>();
        let mut sum = self.blank;
        for (states, group) in whole.iter().zip(&self.groups) {
            // The product gathers the lowest bit of each byte in its top byte.
            let lit = (u64::from_le_bytes(*states) & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            sum ^= group[lit as usize];
        }
        let lit = rest.iter().rfold(0_u8, |lit, state| lit << 1 | state & 1);
        sum ^ self.groups.get(whole.len()).map_or(0, |group| group[usize::from(lit)])
    }
}

/// Writes each bit as a byte.
#[inline(always)]
fn unpack(mut bits: u64, bytes: &mut [u8]) {
    let (whole, rest) = bytes.as_chunks_mut::<8>();
    for eight in whole {
        // Each byte of the product keeps one of the bits, and the sum carries that bit to the top of its byte.
        let spread = ((bits & 0xFF) * LOW_BITS) & 0x8040_2010_0804_0201;
        *eight = ((spread + 0x7F * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes();
        bits >>= 8;
    }
    rest.iter_mut().enumerate().for_each(|(place, byte)| *byte = (bits >> place & 1) as u8);
}

//! Gauss–Jordan elimination modulo 2, by the method of the four Russians.
//!
//! Pivots are found 64 columns at a time. A table holds all sums of each group of eight pivot rows, so eight
//! lookups clear a row in those columns. The matrix is stored in vertical strips, so that the tables for one strip
//! fit the cache and each thread can work on its own strips.

use super::{Digits, Matrix, ones};
use crate::machine::{for_each, vectorized};

const STRIP_WORDS: usize = 8;
/// With fewer rows than this, threads cost more than they save.
const PARALLEL_ROWS: usize = 1500;

/// A row's part of a strip: one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Piece([u64; STRIP_WORDS]);

impl Piece {
    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

/// The pivots of 64 columns.
struct Panel {
    /// The rows chosen as pivot rows, each with the bit of its pivot column.
    chosen: Vec<(usize, usize)>,
    /// For each pivot bit, a bit mask of the chosen rows that add up to its reduced row.
    combinations: [u64; 64],
    /// For each row, its bits in the pivot columns, which index the tables.
    keys: Vec<u64>,
}

/// For each column, the reduced row that has its pivot there, if any. The result is invalid if `is_wanted` returns
/// false at any point. Takes O(m · n²) time for m rows and n columns.
pub fn reduce(matrix: &Matrix, is_wanted: &dyn Fn() -> bool) -> Vec<Option<Digits>> {
    let (rows, columns) = (matrix.size.rows, matrix.size.columns);
    let words = columns.div_ceil(64);
    let mut strips = vec![vec![Piece::default(); rows]; words.div_ceil(STRIP_WORDS)];
    for (index, row) in matrix.rows().enumerate() {
        for (strip, words) in strips.iter_mut().zip(row.words().chunks(STRIP_WORDS)) {
            strip[index].0[..words.len()].copy_from_slice(words);
        }
    }

    let (mut pivot_rows, mut is_used) = (vec![None; columns], vec![false; rows]);
    for word in (0..words).take_while(|_| is_wanted()) {
        let panel = Panel::new(
            strips[word / STRIP_WORDS].iter().map(|piece| piece.0[word % STRIP_WORDS]).collect(),
            &is_used,
        );
        for &(row, bit) in &panel.chosen {
            (pivot_rows[64 * word + bit], is_used[row]) = (Some(row), true);
        }
        // The chosen rows are zero in all earlier columns, so the strips before this one do not change.
        if !panel.chosen.is_empty() {
            for_each(&mut strips[word / STRIP_WORDS..], rows >= PARALLEL_ROWS, |strip| {
                vectorized(
                    #[inline(always)]
                    || panel.clear(strip),
                );
            });
        }
    }
    let gathered =
        |row: usize| Digits::from_words(strips.iter().flat_map(|strip| strip[row].0).collect(), columns);
    pivot_rows.into_iter().map(|row| row.map(gathered)).collect()
}

impl Panel {
    /// Runs the elimination on one word of each row, and records which rows were combined.
    fn new(mut words: Vec<u64>, is_used: &[bool]) -> Self {
        let (mut chosen, mut combinations, mut reduced, mut pivots) =
            (Vec::new(), [0_u64; 64], [0_u64; 64], 0_u64);
        for (row, &word) in words.iter().enumerate().filter(|(row, _)| !is_used[*row]) {
            let (word, combination) = ones(word & pivots)
                .fold((word, 1 << chosen.len()), |(word, combination), bit| {
                    (word ^ reduced[bit], combination ^ combinations[bit])
                });
            let Some(bit) = ones(word).next() else { continue };
            for other in ones(pivots) {
                if reduced[other] >> bit & 1 == 1 {
                    (reduced[other], combinations[other]) =
                        (reduced[other] ^ word, combinations[other] ^ combination);
                }
            }
            (reduced[bit], combinations[bit], pivots) = (word, combination, pivots | 1 << bit);
            chosen.push((row, bit));
            if chosen.len() == 64 {
                break;
            }
        }
        for word in words.iter_mut() {
            *word &= pivots;
        }
        Self { chosen, combinations, keys: words }
    }

    #[inline(always)]
    fn clear(&self, strip: &mut [Piece]) {
        let mut reduced = [Piece::default(); 64];
        for (reduced, &combination) in reduced.iter_mut().zip(&self.combinations) {
            for place in ones(combination) {
                *reduced = reduced.plus(&strip[self.chosen[place].0]);
            }
        }
        let mut tables = [[Piece::default(); 256]; 8];
        for (table, reduced) in tables.iter_mut().zip(reduced.chunks_exact(8)) {
            for key in 1..256_usize {
                table[key] = table[key & (key - 1)].plus(&reduced[key.trailing_zeros() as usize]);
            }
        }
        for (piece, key) in strip.iter_mut().zip(&self.keys) {
            let mut sum = *piece;
            for (table, byte) in tables.iter().zip(key.to_le_bytes()) {
                sum = sum.plus(&table[usize::from(byte)]);
            }
            *piece = sum;
        }
        for &(row, bit) in &self.chosen {
            strip[row] = reduced[bit];
        }
    }
}

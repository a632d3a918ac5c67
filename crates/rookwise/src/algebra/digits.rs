//! A vector of residues, at one bit each for modulus 2 and one byte each otherwise.

use std::ops::Range;

use super::Modulus;
use crate::budget::count_steps;
use crate::machine::vectorized;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Digits {
    modulus: Modulus,
    length: usize,
    store: Store,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Store {
    /// The lowest bit comes first, and the bits past the end are zero.
    Bits(Vec<u64>),
    Bytes(Vec<u8>),
}

fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The indices of a word's 1 bits, the lowest first.
#[inline]
pub fn ones(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl Digits {
    pub fn zeros(modulus: Modulus, length: usize) -> Self {
        let store = if modulus.is_two() {
            Store::Bits(vec![0; length.div_ceil(64)])
        } else {
            Store::Bytes(vec![0; length])
        };
        Self { modulus, length, store }
    }

    pub fn filled(modulus: Modulus, length: usize, value: u8) -> Self {
        let mut digits = Self::zeros(modulus, length);
        digits.add_constant(value);
        digits
    }

    pub fn of(modulus: Modulus, values: impl IntoIterator<Item = u8>) -> Self {
        let mut digits = Self::zeros(modulus, 0);
        values.into_iter().for_each(|value| digits.push(value));
        digits
    }

    /// The residues of numbers of either sign.
    pub fn of_integers(modulus: Modulus, numbers: &[i64]) -> Self {
        Self::of(modulus, numbers.iter().map(|&number| modulus.residue(number)))
    }

    pub fn from_words(mut words: Vec<u64>, length: usize) -> Self {
        words.resize(length.div_ceil(64), 0);
        if let Some(last) = words.last_mut() {
            *last &= low_bits((length - 1) % 64 + 1);
        }
        Self { modulus: Modulus::TWO, length, store: Store::Bits(words) }
    }

    /// Becomes a copy of a vector with the same modulus and length, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        match (&mut self.store, &other.store) {
            (Store::Bytes(own), Store::Bytes(other)) => own.copy_from_slice(other),
            (Store::Bits(own), _) => own.copy_from_slice(other.words()),
            (Store::Bytes(_), Store::Bits(_)) => unreachable!("the moduli differ"),
        }
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// About how many nanoseconds it takes to add or weigh a vector of this length.
    pub fn pass_work(&self) -> u64 {
        32 + self.length as u64 / if self.modulus.is_two() { 64 } else { 8 }
    }

    /// The packed bits. Panics unless the modulus is 2.
    pub fn words(&self) -> &[u64] {
        match &self.store {
            Store::Bits(words) => words,
            Store::Bytes(_) => unreachable!("only modulus 2 is packed"),
        }
    }

    /// Reads `count` bits, at most 64, from index `start` on.
    #[inline]
    pub fn word_at(&self, start: usize, count: usize) -> u64 {
        let word = |index: usize| u128::from(self.words().get(index).copied().unwrap_or(0));
        ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64)) as u64 & low_bits(count)
    }

    /// Adds (XORs) up to 64 bits from index `start` on. No 1 bit may lie past the end.
    #[inline]
    pub fn add_word_at(&mut self, start: usize, bits: u64) {
        let Store::Bits(words) = &mut self.store else { unreachable!("only modulus 2 is packed") };
        let spread = u128::from(bits) << (start % 64);
        words[start / 64] ^= spread as u64;
        if spread >> 64 != 0 {
            words[start / 64 + 1] ^= (spread >> 64) as u64;
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> u8 {
        count_steps(1);
        match &self.store {
            Store::Bits(words) => (words[index / 64] >> (index % 64) & 1) as u8,
            Store::Bytes(bytes) => bytes[index],
        }
    }

    #[inline]
    pub fn add_at(&mut self, index: usize, amount: u8) {
        match &mut self.store {
            Store::Bits(words) => words[index / 64] ^= u64::from(amount) << (index % 64),
            Store::Bytes(bytes) => bytes[index] = self.modulus.add(bytes[index], amount),
        }
    }

    /// This vector with the entries at `places` set to zero.
    pub fn cleared_at(mut self, places: impl IntoIterator<Item = usize>) -> Self {
        places.into_iter().for_each(|place| self.add_at(place, self.modulus.negate(self.get(place))));
        self
    }

    /// Appends zeros.
    pub fn grow(&mut self, count: usize) {
        self.length += count;
        match &mut self.store {
            Store::Bits(words) => words.resize(self.length.div_ceil(64), 0),
            Store::Bytes(bytes) => bytes.resize(self.length, 0),
        }
    }

    pub fn push(&mut self, value: u8) {
        self.grow(1);
        self.add_at(self.length - 1, value);
    }

    pub fn extend(&mut self, other: &Self) {
        let start = self.length;
        self.grow(other.length);
        match (&mut self.store, &other.store) {
            (Store::Bytes(bytes), Store::Bytes(more)) => bytes[start..].copy_from_slice(more),
            _ => (start..)
                .step_by(64)
                .zip(other.words())
                .for_each(|(start, &bits)| self.add_word_at(start, bits)),
        }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let store = match &self.store {
            Store::Bits(_) => Store::Bits(
                range.clone().step_by(64).map(|start| self.word_at(start, range.end - start)).collect(),
            ),
            Store::Bytes(bytes) => Store::Bytes(bytes[range.clone()].to_vec()),
        };
        Self { modulus: self.modulus, length: range.len(), store }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = u8> + Clone {
        (0..self.length).map(|index| self.get(index))
    }

    pub fn first_nonzero(&self, from: usize) -> Option<usize> {
        match &self.store {
            Store::Bits(words) => (from / 64..words.len()).find_map(|index| {
                let word = words[index] & !low_bits(from.saturating_sub(64 * index));
                (word != 0).then(|| 64 * index + word.trailing_zeros() as usize)
            }),
            Store::Bytes(bytes) => (from..self.length).find(|&index| bytes[index] != 0),
        }
    }

    /// The places that are not zero, with their values.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> {
        let places = std::iter::successors(self.first_nonzero(0), |&index| self.first_nonzero(index + 1));
        places.map(|index| (index, self.get(index)))
    }

    pub fn add_constant(&mut self, amount: u8) {
        let modulus = self.modulus;
        match &mut self.store {
            _ if amount == 0 => {}
            Store::Bits(words) => {
                for word in words.iter_mut() {
                    *word = !*word;
                }
                *self = Self::from_words(std::mem::take(words), self.length);
            }
            Store::Bytes(bytes) => bytes.iter_mut().for_each(|byte| *byte = modulus.add(*byte, amount)),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.add_multiple(other, 1, 0);
    }

    /// Adds `factor` times `other`, which must be zero before index `from`.
    pub fn add_multiple(&mut self, other: &Self, factor: u8, from: usize) {
        count_steps((self.length - from) / 64);
        let modulus = self.modulus;
        vectorized(
            #[inline(always)]
            || match (&mut self.store, &other.store) {
                _ if factor == 0 => {}
                (Store::Bytes(own), Store::Bytes(other)) if factor == 1 => {
                    own[from..].iter_mut().zip(&other[from..]).for_each(|(a, &b)| *a = modulus.add(*a, b));
                }
                (Store::Bytes(own), Store::Bytes(other)) => {
                    own[from..]
                        .iter_mut()
                        .zip(&other[from..])
                        .for_each(|(a, &b)| *a = modulus.add_product(*a, b, factor));
                }
                (Store::Bits(own), _) => {
                    own[from / 64..].iter_mut().zip(&other.words()[from / 64..]).for_each(|(a, b)| *a ^= b);
                }
                (Store::Bytes(_), Store::Bits(_)) => unreachable!("the moduli differ"),
            },
        );
    }

    pub fn scaled(&self, factor: u8) -> Self {
        let mut scaled = Self::zeros(self.modulus, self.length);
        scaled.add_multiple(self, factor, 0);
        scaled
    }

    /// The sum of the residues, as plain numbers.
    pub fn weight(&self) -> u64 {
        self.weight_in(0..self.length)
    }

    pub fn weight_in(&self, range: Range<usize>) -> u64 {
        count_steps(range.len() / 64);
        vectorized(
            #[inline(always)]
            || match &self.store {
                _ if range.is_empty() => 0,
                Store::Bits(words) => {
                    let words = &words[range.start / 64..range.end.div_ceil(64)];
                    let before = words[0] & low_bits(range.start % 64);
                    let after = words[words.len() - 1] & !low_bits((range.end - 1) % 64 + 1);
                    let all: u64 = words.iter().map(|word| u64::from(word.count_ones())).sum();
                    all - u64::from(before.count_ones() + after.count_ones())
                }
                Store::Bytes(bytes) => bytes[range].iter().map(|&byte| u64::from(byte)).sum(),
            },
        )
    }

    /// The weight of this vector plus `other`, plus `constant` in every place.
    pub fn weight_of_sum(&self, other: &Self, constant: u8) -> u64 {
        count_steps(self.length / 64);
        let modulus = self.modulus;
        vectorized(
            #[inline(always)]
            || match (&self.store, &other.store) {
                (Store::Bytes(own), Store::Bytes(other)) => own
                    .iter()
                    .zip(other)
                    .map(|(&a, &b)| u64::from(modulus.add(modulus.add(a, b), constant)))
                    .sum(),
                _ => {
                    let ones: u64 = self
                        .words()
                        .iter()
                        .zip(other.words())
                        .map(|(a, b)| u64::from((a ^ b).count_ones()))
                        .sum();
                    if constant == 0 { ones } else { self.length as u64 - ones }
                }
            },
        )
    }

    pub fn dot(&self, other: &Self) -> u8 {
        self.modulus.reduce(match (&self.store, &other.store) {
            (Store::Bytes(own), Store::Bytes(other)) => {
                own.iter().zip(other).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum()
            }
            _ => self
                .words()
                .iter()
                .zip(other.words())
                .fold(0, |sum, (a, b)| sum ^ (a & b))
                .count_ones()
                .into(),
        })
    }
}

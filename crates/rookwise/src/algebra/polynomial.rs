//! Polynomials in t with coefficients modulo 2.

/// The coefficients as bits, the constant one first. The last word is never zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial(Vec<u64>);

impl Polynomial {
    pub fn one() -> Self {
        Self(vec![1])
    }

    /// The degree, or `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.0.last().map(|last| 64 * (self.0.len() - 1) + last.ilog2() as usize)
    }

    /// The coefficients, from the highest down.
    pub fn coefficients(&self) -> impl Iterator<Item = (usize, bool)> {
        let powers = 0..self.degree().map_or(0, |degree| degree + 1);
        powers.rev().map(|power| (power, self.0[power / 64] >> (power % 64) & 1 == 1))
    }

    /// Adds `other` · t^`power`.
    pub fn add_shifted(&mut self, other: &Self, power: usize) {
        let (offset, shift) = (power / 64, power % 64);
        self.0.resize(self.0.len().max(offset + other.0.len() + 1), 0);
        self.0[offset..].iter_mut().zip(&other.0).for_each(|(own, word)| *own ^= word << shift);
        if shift > 0 {
            self.0[offset + 1..]
                .iter_mut()
                .zip(&other.0)
                .for_each(|(own, word)| *own ^= word >> (64 - shift));
        }
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        self.coefficients()
            .filter(|&(_, is_one)| is_one)
            .for_each(|(power, _)| product.add_shifted(other, power));
        product
    }

    /// Replaces this polynomial with its remainder modulo `divisor`, and calls `subtracted` with the exponent of
    /// each term of the quotient.
    pub fn reduce(&mut self, divisor: &Self, mut subtracted: impl FnMut(usize)) {
        while let Some(power) =
            self.degree().zip(divisor.degree()).and_then(|(own, other)| own.checked_sub(other))
        {
            self.add_shifted(divisor, power);
            subtracted(power);
        }
    }

    /// The quotient, if `divisor` leaves no remainder.
    pub fn divided_exactly(mut self, divisor: &Self) -> Option<Self> {
        let mut quotient = Self::default();
        self.reduce(divisor, |power| quotient.add_shifted(&Self::one(), power));
        self.0.is_empty().then_some(quotient)
    }

    /// The extended Euclidean algorithm. Returns the greatest common divisor g with `modulus`, and a factor f such
    /// that f · `self` ≡ g modulo `modulus`.
    pub fn common_divisor(self, modulus: &Self) -> (Self, Self) {
        let (mut larger, mut smaller) = ((modulus.clone(), Self::default()), (self, Self::one()));
        while smaller.0.degree().is_some() {
            larger.0.reduce(&smaller.0, |power| larger.1.add_shifted(&smaller.1, power));
            std::mem::swap(&mut larger, &mut smaller);
        }
        larger
    }
}

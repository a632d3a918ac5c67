//! Arithmetic on single residues.

/// A modulus from 2 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus {
    value: u8,
    /// 2^16 divided by the modulus, rounded down.
    reciprocal: u16,
}

impl Modulus {
    pub const TWO: Self = Self { value: 2, reciprocal: 1 << 15 };
    /// For storing numbers before their real modulus is known.
    pub const LARGEST: Self = Self { value: 255, reciprocal: 257 };

    pub fn new(value: u8) -> Option<Self> {
        (value >= 2).then(|| Self { value, reciprocal: ((1 << 16) / u32::from(value)) as u16 })
    }

    pub fn get(self) -> u8 {
        self.value
    }

    pub fn is_two(self) -> bool {
        self.value == 2
    }

    pub fn is_prime(self) -> bool {
        (2..self.value).all(|divisor| !self.value.is_multiple_of(divisor))
    }

    /// The greatest power of each prime that divides the modulus.
    pub fn prime_powers(self) -> impl Iterator<Item = Self> {
        let mut rest = self.value;
        (2..=self.value).filter_map(move |prime| {
            let before = rest;
            while rest.is_multiple_of(prime) {
                rest /= prime;
            }
            Self::new(before / rest)
        })
    }

    pub fn reduce(self, number: u64) -> u8 {
        (number % u64::from(self.value)) as u8
    }

    /// As [`Self::reduce`], for a number of either sign.
    pub fn residue(self, number: i64) -> u8 {
        number.rem_euclid(self.value.into()) as u8
    }

    /// `a + b * c`, by Barrett's method: it has no division, so loops over it become vector code.
    #[inline(always)]
    pub fn add_product(self, a: u8, b: u8, c: u8) -> u8 {
        let sum = u16::from(a) + u16::from(b) * u16::from(c);
        let quotient = ((u32::from(sum) * u32::from(self.reciprocal)) >> 16) as u16;
        let rest = sum - quotient * u16::from(self.value);
        rest.min(rest.wrapping_sub(u16::from(self.value))) as u8
    }

    /// The sum of two residues.
    #[inline(always)]
    pub fn add(self, a: u8, b: u8) -> u8 {
        let room = self.value - b;
        if a >= room { a - room } else { a + b }
    }

    pub fn negate(self, a: u8) -> u8 {
        if a == 0 { 0 } else { self.value - a }
    }

    pub fn subtract(self, a: u8, b: u8) -> u8 {
        self.add(a, self.negate(b))
    }

    pub fn multiply(self, a: u8, b: u8) -> u8 {
        self.add_product(0, a, b)
    }

    /// The greatest common divisor of `a` and the modulus.
    pub fn divisor(self, a: u8) -> u8 {
        let (mut larger, mut smaller) = (self.value, a);
        while smaller > 0 {
            (larger, smaller) = (smaller, larger % smaller);
        }
        larger
    }

    pub fn is_unit(self, a: u8) -> bool {
        self.divisor(a) == 1
    }

    /// A unit u such that u · `a` ≡ gcd(`a`, modulus). This is the inverse of `a`, if `a` has one.
    pub fn normalizer(self, a: u8) -> u8 {
        let divisor = self.divisor(a);
        (1..self.value).find(|&unit| self.multiply(unit, a) == divisor && self.is_unit(unit)).unwrap_or(1)
    }
}

//! Choices and a network's numbers, from an input's bytes.

use rowbits::{Bf16, F16};

/// The rest of an input. Past its end, all bytes are zero.
pub struct Bytes<'a>(pub &'a [u8]);

impl Bytes<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.byte()) % limit
    }

    pub fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn word(&mut self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|_| self.byte()))
    }

    /// Mostly a number that an option could have, and otherwise one at a limit or any at all.
    pub fn setting(&mut self) -> f64 {
        match self.byte() {
            usual @ ..192 => f64::from(usual) / 64.0,
            192..248 => self.pick(&[5e-324, 1e-300, 1e-40, 1e-8, 1e3, 1e30, f32::MAX.into(), -1.0]),
            _ => f64::from_bits(self.word()),
        }
    }

    /// Many numbers from few bytes: a run of one kind, in which up to three get any bits.
    pub fn numbers<T: Number>(&mut self, len: usize) -> Vec<T> {
        let (kind, mut state) = (self.byte(), u32::from(self.byte()));
        let next = |_| {
            state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let (sign, special) = (state & 1 << 31, (state >> 20) as usize % T::SPECIAL.len());
            T::from_bits(match kind % 8 {
                0 => 0,
                1 => state & !(1 << 30),
                2 => state,
                3 => sign | T::SPECIAL[special],
                4 => T::SPECIAL[0] | 1 << 31,
                5 if sign == 0 => T::SPECIAL[0] | 1 << 31,
                _ => sign | (T::ONE - (1 << 24) + (state << 1 >> 6)),
            })
        };
        let mut numbers: Vec<_> = (0..len).map(next).collect();
        for _ in 0..kind / 64 {
            let word = self.word();
            numbers[(word >> 32) as usize % len] = T::from_bits(word as u32);
        }
        numbers
    }
}

/// A float type, whose bits are the leading ones of a `u32`.
pub trait Number: rowbits::Logit {
    const ONE: u32 = 0x3F80_0000;
    /// Infinity first, and then the greatest, the least and other finite numbers.
    const SPECIAL: [u32; 6] = [0x7F80_0000, 0x7F7F_FFFF, 0, 1, 0x0080_0000, 0x42AE_0000];

    fn from_bits(bits: u32) -> Self;

    fn exact(self) -> f64;
}

impl Number for f32 {
    fn from_bits(bits: u32) -> Self {
        Self::from_bits(bits)
    }

    fn exact(self) -> f64 {
        self.into()
    }
}

impl Number for Bf16 {
    fn from_bits(bits: u32) -> Self {
        Self((bits >> 16) as u16)
    }

    fn exact(self) -> f64 {
        f32::from_bits(u32::from(self.0) << 16).into()
    }
}

impl Number for F16 {
    const ONE: u32 = 0x3C00_0000;
    const SPECIAL: [u32; 6] = [0x7C00_0000, 0x7BFF_0000, 0, 0x0001_0000, 0x0400_0000, 0x5570_0000];

    fn from_bits(bits: u32) -> Self {
        Self((bits >> 16) as u16)
    }

    fn exact(self) -> f64 {
        let (exponent, fraction) = (self.0 >> 10 & 31, f64::from(self.0 & 1023));
        let magnitude = match exponent {
            0 => fraction / f64::from(1 << 24),
            31 if fraction == 0.0 => f64::INFINITY,
            31 => f64::NAN,
            _ => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
        };
        if self.0 >> 15 == 1 { -magnitude } else { magnitude }
    }
}

/// Whether the logits of a row's legal actions have a softmax.
pub fn has_priors(mut legal: impl Iterator<Item = f64> + Clone) -> bool {
    legal.clone().all(|logit| logit < f64::INFINITY) && legal.any(f64::is_finite)
}

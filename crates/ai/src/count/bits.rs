//! Bitsets of numbered cells, as wide as the board needs.

use std::ops::{BitAnd, BitOr, Not};

/// Words for a board of up to 128 cells, and for the largest one.
pub(crate) const NARROW: usize = 2;
pub(crate) const WIDE: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub(crate) const NONE: Self = Bits([0; W]);

    #[inline(always)]
    pub(crate) fn contains(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self & other).0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The cell that has `rank` cells of the set before it.
    #[inline(always)]
    pub(crate) fn nth(self, mut rank: u32) -> usize {
        let mut cell = 0;
        for word in &self.0[..W - 1] {
            let passed = word.count_ones() <= rank;
            if !passed {
                break;
            }
            rank -= word.count_ones();
            cell += 64;
        }
        let mut word = self.0[cell / 64];
        for half in [32, 16, 8, 4, 2, 1] {
            let low = (word & ((1 << half) - 1)).count_ones();
            let passed = u32::from(low <= rank);
            rank -= low * passed;
            word >>= half * passed;
            cell += (half * passed) as usize;
        }
        cell
    }

    /// The `cells` from `first` on, of which there are at most 32.
    #[inline(always)]
    pub(crate) fn stretch(self, first: usize, cells: usize) -> u64 {
        let [low, high] = [0, 1].map(|next| self.0.get(first / 64 + next).copied().unwrap_or(0));
        ((u128::from(high) << 64 | u128::from(low)) >> (first % 64)) as u64 & ((1 << cells) - 1)
    }

    /// Every cell moved back by `step`, which is from 1 to 63.
    #[inline(always)]
    pub(crate) fn back(mut self, step: usize) -> Self {
        for word in 0..W {
            let next = if word + 1 < W { self.0[word + 1] } else { 0 };
            self.0[word] = self.0[word] >> step | next << (64 - step);
        }
        self
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut bits = Bits::NONE;
        cells.into_iter().for_each(|cell| bits.0[cell / 64] |= 1 << (cell % 64));
        bits
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bits(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bits(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits(self.0.map(|word| !word))
    }
}

//! How many ships of each group a partial layout has used, as one number.

use std::ops::Range;

use super::Budget;
use crate::position::Position;

/// How a node's vector is indexed: a mixed-radix number with one digit for each group afloat,
/// counting its ships used. A sunk ship needs none, since the cell that sank it must be covered and
/// no other ship can do that.
pub(super) struct UsageIndex {
    pub(super) size: usize,
    /// By group, then for water: what using one more adds to the index.
    pub(super) strides: Vec<usize>,
    /// Likewise, and then by index: 1 if there is one more to use, and 0 if not.
    pub(super) has_more: Vec<Vec<f64>>,
    /// The same as sets of indexes.
    with_more: Vec<Vec<u64>>,
}

impl UsageIndex {
    pub(super) fn new(position: &Position, budget: Budget) -> Option<UsageIndex> {
        let mut size: usize = 1;
        let mut strides = vec![0; position.groups.len() + 1];
        for (stride, group) in strides.iter_mut().zip(&position.groups).rev() {
            if group.sunk_at.is_none() {
                *stride = size;
                size = size.checked_mul(group.count + 1)?;
            }
        }
        if size.checked_mul(8 * strides.len())? > budget.memory / 4 {
            return None;
        }
        let has_more = Vec::from_iter(strides.iter().enumerate().map(|(group, &stride)| {
            let full = |index: usize| {
                let count = position.groups[group].count;
                index / stride % (count + 1) == count
            };
            Vec::from_iter((0..size).map(|index| f64::from(stride == 0 || !full(index))))
        }));
        let word = |flags: &[f64]| flags.iter().rfold(0, |word, &flag| word << 1 | flag as u64);
        let with_more = has_more.iter().map(|flags| flags.chunks(64).map(word).collect()).collect();
        Some(UsageIndex { size, strides, has_more, with_more })
    }

    /// The length of a set of indexes, which has a bit for each.
    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        self.size.div_ceil(64)
    }

    /// Sets `after` to the indexes that using one more of `group` leads to from those in `before`.
    #[inline(always)]
    pub(super) fn use_one(&self, group: usize, before: &[u64], after: &mut [u64]) {
        let (stride, mut carry) = (self.strides[group], 0);
        let (skipped, after) = after.split_at_mut(stride / 64);
        skipped.iter_mut().for_each(|word| *word = 0);
        for ((after, before), more) in after.iter_mut().zip(before).zip(&self.with_more[group]) {
            let shifted = u128::from(before & more) << (stride % 64);
            (*after, carry) = (shifted as u64 | carry, (shifted >> 64) as u64);
        }
    }
}

/// From the first index of a `set` to its last.
#[inline(always)]
pub(super) fn span(set: &[u64]) -> Range<usize> {
    let words = || set.iter().enumerate().filter(|&(_, &word)| word != 0);
    let first = words().next().map_or(0, |(at, word)| 64 * at + word.trailing_zeros() as usize);
    first..words().next_back().map_or(0, |(at, word)| 64 * at + word.ilog2() as usize + 1)
}

#[cfg(test)]
mod tests {
    use battleship_core::{Class, Rules, RulesSpec, Target};

    use super::*;
    use crate::Prior;

    #[test]
    fn using_a_ship_moves_an_index_by_its_stride_across_words() {
        let class = |(count, length)| Class::new(format!("Ship of {length}"), length, count);
        let fleet = [4, 2, 4, 1, 2].into_iter().zip(1..).map(class).collect();
        let target = Target::new(&Rules::new(RulesSpec::new(14, 14, fleet)).unwrap());
        let position = Position::new(&target, Prior::Uniform);
        let usage = UsageIndex::new(&position, Budget::of(1 << 20)).unwrap();
        assert!(usage.strides[0] > 128);
        for (group, &stride) in usage.strides.iter().enumerate() {
            for index in 0..usage.size {
                let (mut before, mut after) = (vec![0; usage.words()], vec![!0; usage.words()]);
                before[index / 64] = 1 << (index % 64);
                usage.use_one(group, &before, &mut after);
                let next = index + stride;
                let expected =
                    if usage.has_more[group][index] > 0.0 { next..next + 1 } else { 0..0 };
                assert_eq!(span(&after), expected, "group {group}, index {index}");
            }
        }
    }
}

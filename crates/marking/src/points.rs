//! The unit that marks are counted in.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Serialize, Serializer};

/// A number of points, in whole hundredths so that sums are exact.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize,
)]
pub struct Points(i64);

impl Points {
    pub(crate) fn nearest(points: f64) -> Points {
        Points((points * 100.0).round() as i64)
    }

    pub fn get(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// Each of `shares` rounded so that they keep their sum.
    pub(crate) fn apportion(shares: impl IntoIterator<Item = f64>) -> impl Iterator<Item = Points> {
        shares.into_iter().scan(0.0, |sum: &mut f64, share| {
            let before = Points::nearest(*sum);
            *sum += share;
            Some(Points::nearest(*sum) - before)
        })
    }

    /// As a change to a mark: `-1.5`, `+2` or `0`.
    pub fn as_deduction(self) -> String {
        format!("{}{}", if self.0 < 0 { "+" } else { "" }, Points(-self.0))
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        all.fold(Points(0), Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.get().to_string())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_i64(self.0 / 100),
            _ => serializer.serialize_f64(self.get()),
        }
    }
}

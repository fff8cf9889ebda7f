//! Polynomials in which each ship appears at most once: a coefficient for each set of ships.

use crate::count::vector::Lanes;

/// A loop over `0..$sets` with its first eight turns written out. The compiler does not unroll
/// these loops by itself, and with constant sets a product is straight-line code.
macro_rules! each_set {
    ($set:ident in $sets:expr => $body:expr) => {{
        each_set!(@written $set, $sets, $body, 0 1 2 3 4 5 6 7);
        for $set in 8..$sets {
            $body;
        }
    }};
    (@written $set:ident, $sets:expr, $body:expr, $($turn:literal)*) => {$(
        if $turn < $sets {
            let $set: usize = $turn % $sets;
            $body;
        }
    )*};
}
pub(super) use each_set;

/// One coefficient of a product: the sum over the ways to split `set` between `a` and `b`.
#[inline(always)]
pub(super) fn coefficient<const M: usize, const L: usize>(
    a: &[Lanes<L>; M],
    b: &[Lanes<L>; M],
    set: usize,
) -> Lanes<L> {
    let mut sum = a[0] * b[set];
    each_set!(part in M => if part != 0 && part & set == part {
        sum += a[part] * b[set ^ part];
    });
    sum
}

#[inline(always)]
pub(super) fn product<const M: usize, const L: usize>(
    a: &[Lanes<L>; M],
    b: &[Lanes<L>; M],
) -> [Lanes<L>; M] {
    let mut product = [Lanes::ZERO; M];
    each_set!(set in M => product[set] = coefficient(a, b, set));
    product
}

/// Adds `more` to `sum`, whose old contents are dropped if it is being opened.
#[inline(always)]
pub(super) fn add<const M: usize, const L: usize>(
    sum: &mut [Lanes<L>; M],
    more: &[Lanes<L>; M],
    opens: bool,
) {
    if opens {
        each_set!(set in M => sum[set] = more[set]);
    } else {
        each_set!(set in M => sum[set] += more[set]);
    }
}

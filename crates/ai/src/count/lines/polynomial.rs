//! Multilinear polynomials with a variable for each ship, multiplied by subset convolution.
//!
//! A coefficient's index is a set of ships, as bits. No ship may be used twice, so `(a * b)[set]`
//! is the sum of `a[part] * b[set - part]` over every subset `part` of `set`.

use crate::count::simd::Lanes;

/// A loop over `0..$sets`, at most eight, written out. The compiler does not unroll these loops by
/// itself, and with constant sets a product is straight-line code.
macro_rules! each_set {
    ($set:ident in $sets:expr => $body:expr) => {
        each_set!(@written $set, $sets, $body, 0 1 2 3 4 5 6 7)
    };
    (@written $set:ident, $sets:expr, $body:expr, $($turn:literal)*) => {{$(
        if $turn < $sets {
            let $set: usize = $turn % $sets;
            $body;
        }
    )*}};
}

/// Adds `a` times `b` to `sum`, whose old contents are dropped if it `is_fresh`.
#[inline(always)]
pub(super) fn add_product<const M: usize, const L: usize>(
    (sum, is_fresh): (&mut [Lanes<L>; M], bool),
    a: &[Lanes<L>; M],
    b: &[Lanes<L>; M],
) {
    if const { M <= 8 } {
        return add_small_product((sum, is_fresh), a, b);
    }
    // It is a polynomial in the later ships, whose coefficients are polynomials in the first three.
    let (a, b) = (a.as_chunks::<8>().0, b.as_chunks::<8>().0);
    for (set, sum) in sum.as_chunks_mut().0.iter_mut().enumerate() {
        for part in (0..=set).filter(|part| part & set == *part) {
            add_small_product((sum, is_fresh && part == 0), &a[part], &b[set ^ part]);
        }
    }
}

/// It takes four lanes at a time, since both factors then fit in registers.
#[inline(always)]
fn add_small_product<const M: usize, const L: usize>(
    (sum, is_fresh): (&mut [Lanes<L>; M], bool),
    a: &[Lanes<L>; M],
    b: &[Lanes<L>; M],
) {
    for quad in 0..L / 4 {
        let [mut left, mut right, mut product] = [[Lanes::ZERO; M]; 3];
        each_set!(set in M => (left[set], right[set]) = (a[set].quad(quad), b[set].quad(quad)));
        each_set!(set in M => {
            product[set] = left[0] * right[set];
            each_set!(part in M => if part != 0 && part & set == part {
                product[set] += left[part] * right[set ^ part];
            });
        });
        if !is_fresh {
            each_set!(set in M => product[set] += sum[set].quad(quad));
        }
        each_set!(set in M => sum[set].set_quad(quad, product[set]));
    }
}

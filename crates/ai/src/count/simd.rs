//! SIMD lanes, and run-time dispatch to vector and popcount instructions.
//!
//! The counters are ordinary Rust, compiled once for each [`Cpu`]. Nothing reorders or fuses their
//! arithmetic, so every version gives the same bits.

use std::ops::{Add, AddAssign, Mul};

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    /// Every set that this processor has, from the portable one to the fastest.
    pub(super) fn available() -> impl Iterator<Item = Cpu> {
        #[cfg(target_arch = "x86_64")]
        let faster = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2")
                && has!("fma")
                && has!("f16c")
                && has!("popcnt")
                && has!("bmi1")
                && has!("bmi2");
            let avx512 = avx2 && has!("avx512f") && has!("avx512vl");
            [avx2.then_some(Level::Avx2), avx512.then_some(Level::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let faster: [Option<Level>; 0] = [];
        std::iter::once(Level::Portable).chain(faster.into_iter().flatten()).map(Cpu)
    }

    pub(crate) fn best() -> Cpu {
        Cpu::available().last().unwrap_or(Cpu(Level::Portable))
    }

    /// Runs `work` compiled for this set. That reaches only code which is inlined into it, hence
    /// `#[inline(always)]` on the closure and on the hot functions that it calls.
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: only `available` makes this level, after detecting each feature that it enables.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// Like [`Cpu::run`] for work on `L` lanes. Wide boards are rare, so their much larger code is
    /// compiled only once.
    pub(super) fn run_lanes<const L: usize>(self, work: impl FnOnce()) {
        if const { L > 16 } { work() } else { self.run(work) }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// `L` numbers that are worked on together.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes<const L: usize>(pub(super) [f64; L]);

impl<const L: usize> Lanes<L> {
    pub(super) const ZERO: Self = Lanes([0.0; L]);

    #[inline(always)]
    pub(super) fn splat(value: f64) -> Self {
        Lanes([value; L])
    }

    /// 1 in the lanes that pass `test`, and 0 in the rest.
    pub(super) fn mask(test: impl Fn(usize) -> bool) -> Self {
        Lanes(std::array::from_fn(|lane| f64::from(u8::from(test(lane)))))
    }

    /// Lanes `4 * index` and the three after it.
    #[inline(always)]
    pub(super) fn quad(&self, index: usize) -> Lanes<4> {
        Lanes(self.0.as_chunks().0[index])
    }

    #[inline(always)]
    pub(super) fn set_quad(&mut self, index: usize, quad: Lanes<4>) {
        self.0.as_chunks_mut().0[index] = quad.0;
    }

    #[inline(always)]
    pub(super) fn sum(self) -> f64 {
        let mut quad = [0.0; 4];
        for lane in 0..L {
            quad[lane % 4] += self.0[lane];
        }
        (quad[0] + quad[2]) + (quad[1] + quad[3])
    }
}

impl<const L: usize> Default for Lanes<L> {
    fn default() -> Self {
        Lanes::ZERO
    }
}

impl<const L: usize> Add for Lanes<L> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<const L: usize> AddAssign for Lanes<L> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        for lane in 0..L {
            self.0[lane] += other.0[lane];
        }
    }
}

impl<const L: usize> Mul for Lanes<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, other: Self) -> Self {
        for lane in 0..L {
            self.0[lane] *= other.0[lane];
        }
        self
    }
}

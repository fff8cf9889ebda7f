//! Many independent seeds from one.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The seed for the `index`th use of `seed` for one `purpose`.
///
/// It is the same on every platform, and tells nothing about the seeds for other purposes or
/// indexes to anyone who cannot guess `seed`. It is below 2^53, so it survives JSON in any language.
pub fn derive_seed(seed: u64, purpose: &str, index: u64) -> u64 {
    let mut key = [0; 32];
    let (number, label) = key.split_at_mut(8);
    number.copy_from_slice(&seed.to_le_bytes());
    for (at, byte) in purpose.bytes().enumerate() {
        label[at % label.len()] ^= byte;
    }
    let mut stream = ChaCha8Rng::from_seed(key);
    stream.set_stream(index);
    stream.next_u64() >> 11
}

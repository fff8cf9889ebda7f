//! The screens, driven by keys and compared with snapshots.

mod driver;
mod playing;
mod robustness;
mod snapshots;

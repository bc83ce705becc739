//! The two inner loops of a long 3x3 stream: tiles to ranks, and answers to letters.
//!
//! `plain` says what each does. `avx2` does the same a board to a register, and tests hold them equal.

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod avx2;
mod plain;
#[cfg(all(test, feature = "simd", target_arch = "x86_64"))]
mod tests;

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub(crate) use avx2::{print, ranks};
pub(crate) use plain::{NO_SOLUTION, TILES, WINDOW};
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub(crate) use plain::{print, ranks};

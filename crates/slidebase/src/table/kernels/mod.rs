//! The three inner loops of a long 3x3 stream: text to tiles, tiles to ranks, answers to letters.
//!
//! `plain` says what each does. `avx2` does the same a board to a register, and tests hold them equal.

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod avx2;
mod layout;
mod plain;
#[cfg(all(test, feature = "simd", target_arch = "x86_64"))]
mod tests;

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub(crate) use avx2::{print, ranks, scan};
pub(crate) use layout::{Layout, TILES, WINDOW};
pub(crate) use plain::{NO_SOLUTION, UNSOLVABLE};
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub(crate) use plain::{print, ranks, scan};

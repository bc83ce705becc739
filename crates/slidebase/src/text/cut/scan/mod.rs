//! Takes 3x3 boards that are all laid out alike, by comparing each with the layout.
//!
//! `plain` says what that does. `avx2` does the same a board to a register, and a test holds them equal.

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod avx2;
mod layout;
mod plain;
#[cfg(all(test, feature = "simd", target_arch = "x86_64"))]
mod tests;

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub use avx2::scan;
pub use layout::{Layout, TILES, WINDOW, has_one_blank};
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub use plain::scan;

//! The tuned path for long streams of 3x3 boards.
//!
//! It learns a layout from a line that the general reader has read, and answers the lines of that
//! same layout from an array of all answers. Any other line it declines, so it reports no errors.

mod answers;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod engine;
mod layout;
mod portable;
mod stream;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod threads;

pub use engine::Style;
pub use stream::Stream;

//! What any program needs: errors, stopping and threads.

mod bits;
mod cancel;
mod counters;
mod memory;
mod parse_error;
mod prefetch;
mod threads;

pub(crate) use bits::set_bits;
pub use cancel::Limits;
pub(crate) use cancel::{Cancel, Cancelled};
pub use counters::Counters;
pub(crate) use memory::{OutOfMemory, reserved, zeroed};
pub(crate) use parse_error::quote;
pub use parse_error::{Argument, ParseError, Setting};
pub(crate) use prefetch::prefetch;
pub use threads::in_order;
pub(crate) use threads::{sum_in_parallel, thread_count};

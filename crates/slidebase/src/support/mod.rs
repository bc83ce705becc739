//! What any program needs: errors, stopping, threads and checksums.

mod cancel;
mod checksum;
mod parse_error;
mod threads;

pub(crate) use cancel::{Cancel, Limits};
pub(crate) use checksum::Checksum;
pub(crate) use parse_error::quote;
pub use parse_error::{ParseError, Setting};
pub use threads::in_order;
pub(crate) use threads::{sum_in_parallel, thread_count};

//! How the boards of one set of rules are answered. `choice` is the only place that picks a table or a search.

mod beam;
mod choice;
mod estimate;
mod files;
mod probe;
mod routes;
mod strategy;

pub use files::BuildOptions;
pub(crate) use probe::{Method, Probe};
pub use strategy::Plan;

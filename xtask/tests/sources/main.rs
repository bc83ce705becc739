//! Checks on the shape of every crate's source.

mod modules;
mod orphans;
mod workspace;

//! One file for each subcommand, and `solve` for the plain query.

pub mod all;
pub mod audit;
pub mod check;
pub mod compare;
pub mod hint;
pub mod judge;
pub mod random;
pub mod show;
pub mod solve;
pub mod stats;
pub mod verify;

//! The project's chores. Run them as `cargo xtask NAME`.

mod bench;
mod dist;
mod readers;
mod shell;
mod table;

use anyhow::Result;
use clap::Parser;

/// The project's chores
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Rewrite the table and the test vectors in data/
    Table {
        /// Change nothing, and fail where a file is stale
        #[arg(long)]
        check: bool,
    },
    /// Time whole processes, interleaved, and print medians and ratios
    Bench(bench::Args),
    /// Lint the readers and the page, and hold them to `query`
    Readers,
    /// Build the release archive in target/dist
    Dist,
}

fn main() -> Result<()> {
    std::env::set_current_dir(shell::root())?;
    match Task::parse() {
        Task::Table { check } => table::run(check),
        Task::Bench(args) => bench::run(&args),
        Task::Readers => readers::run(),
        Task::Dist => dist::run(),
    }
}

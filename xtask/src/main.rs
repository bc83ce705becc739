//! The project's chores. Run them as `cargo xtask NAME`.

mod bench;
mod bindings;
mod dist;
mod licences;
mod manual;
mod packages;
mod readers;
mod shell;
mod table;

use anyhow::Result;
use clap::Parser;

/// The project's chores
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Rewrite the tables and the test vectors in data/
    Table {
        /// Change nothing, and fail where a file is stale
        #[arg(long)]
        check: bool,
    },
    /// Time whole processes, interleaved, and print medians and ratios
    Bench(bench::Args),
    /// Lint the readers and hold them to `query`, and play the page in two browsers
    Readers,
    /// Lint the Python, C and JavaScript packages, and hold them to `query`
    Bindings,
    /// Rewrite the C library's header
    Header,
    /// Build the C library in target/packages/c
    C,
    /// Build the Python wheel and source package in target/packages/python
    Wheel,
    /// Build and pack the npm package in target/packages/npm
    Npm,
    /// Build the page's engine, and serve the page on this machine
    Page {
        #[arg(long, default_value_t = 8000)]
        port: u16,
    },
    /// Build the release archive and every package in target/dist
    Dist,
}

fn main() -> Result<()> {
    std::env::set_current_dir(shell::root())?;
    match Task::parse() {
        Task::Table { check } => table::run(check),
        Task::Bench(args) => bench::run(&args),
        Task::Readers => readers::run(),
        Task::Bindings => bindings::run(),
        Task::Header => packages::header(false),
        Task::C => packages::c_library().map(|path| println!("{}", path.display())),
        Task::Wheel => packages::python().map(|[wheel, _]| println!("{}", wheel.display())),
        Task::Npm => packages::npm().map(|path| println!("{}", path.display())),
        Task::Page { port } => packages::serve_page(port),
        Task::Dist => dist::run(),
    }
}

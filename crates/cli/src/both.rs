//! The `slidebase` command, which the Python package installs: `slidebase query …` and `slidebase gen …`.

use std::{
    ffi::OsString,
    io::{self, Write},
};

use clap::Command;

use crate::{
    command_line::{self, CALL, Call},
    generate, query,
    report::{Status, conclude},
};

/// Runs the command that the first argument names, and gives its exit status. A process may call it once.
pub fn main(mut arguments: Vec<OsString>) -> u8 {
    let (name, run): (_, fn() -> u8) = match arguments.first().and_then(|word| word.to_str()) {
        Some("query") => ("query", query::main),
        Some("gen") => ("gen", generate::main),
        _ => exit_with_usage(arguments),
    };
    arguments[0] = format!("slidebase {name}").into();
    CALL.get_or_init(|| Call { prefix: "slidebase ", words: arguments });
    let status = run();
    // Rust flushes stdout when its own `main` ends, but here the process is Python's.
    let flushed = io::stdout().flush();
    if status == 0 { conclude(name, Status::Done, flushed.map_err(Into::into)) } else { status }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn exit_with_usage(mut arguments: Vec<OsString>) -> ! {
    let mut command = Command::new("slidebase")
        .about("Solves sliding-tile puzzles")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help("Example:\n  slidebase query 2 3 4 1 5 x 7 6 8")
        .subcommand(
            Command::new("query").about("Solve boards, give hints, grade answers and make puzzles"),
        )
        .subcommand(
            Command::new("gen").about("Build a table, which makes larger puzzles quicker to solve"),
        )
        .disable_help_subcommand(true)
        .subcommand_required(true)
        .arg_required_else_help(true);
    arguments.insert(0, "slidebase".into());
    let error = command_line::matches(command.clone(), &arguments).err();
    error
        .unwrap_or_else(|| {
            command.error(clap::error::ErrorKind::MissingSubcommand, "give query or gen first")
        })
        .exit()
}

//! What the two command lines share.

use std::{ffi::OsString, sync::OnceLock};

use clap::{ArgMatches, Command};
use clap_complete::Shell;

use crate::report::printable;

/// How the program was called.
pub struct Call {
    /// What a user types before `query` or `gen`, for messages that name a command to run.
    pub prefix: &'static str,
    /// The command's name, and then its arguments.
    pub words: Vec<OsString>,
}

/// Only the `slidebase` command sets it. The two binaries take the process's own arguments.
pub static CALL: OnceLock<Call> = OnceLock::new();

pub fn call() -> &'static Call {
    CALL.get_or_init(|| Call { prefix: "", words: std::env::args_os().collect() })
}

/// Parses the arguments. The error is help or a usage error, ready to print.
pub fn matches(mut command: Command, arguments: &[OsString]) -> Result<ArgMatches, clap::Error> {
    let matches = command.try_get_matches_from_mut(arguments).map_err(|error| {
        // The message quotes the arguments, so let it quote harmless ones.
        let escaped = arguments.iter().map(|argument| printable(&argument.to_string_lossy()));
        command.try_get_matches_from_mut(escaped).err().unwrap_or(error)
    });
    // Freeing it takes as long as an answer does.
    std::mem::forget(command);
    matches
}

pub fn completions(shell: Shell, mut command: Command) -> Vec<u8> {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    script
}

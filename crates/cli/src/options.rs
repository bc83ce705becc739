//! What the two command lines share.

use std::{ffi::OsString, io::Write};

use anyhow::Result;
use clap::{Command, Parser};
use clap_complete::Shell;

use crate::report::printable;

/// Parses the arguments, or exits with help or a usage error.
pub fn parse<P: Parser>(arguments: &[OsString]) -> P {
    P::try_parse_from(arguments).unwrap_or_else(|error| {
        // The message quotes the arguments, so let it quote harmless ones.
        let escaped = arguments.iter().map(|argument| printable(&argument.to_string_lossy()));
        P::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

pub fn write_completions(shell: Shell, mut command: Command, out: &mut impl Write) -> Result<()> {
    // Into memory first: the generator panics where a write fails.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(out.write_all(&script)?)
}

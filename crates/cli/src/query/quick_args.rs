//! Reads the command line. Building clap's parser costs several times what an answer does, so the
//! commonest plain queries are read here; anything else, and every mistake, is left to clap.

use std::ffi::OsString;

use super::args::{Cli, Format};
use crate::options;

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Cli {
    let arguments: Vec<OsString> = arguments.map(shield_blank).collect();
    plain_query(&arguments).unwrap_or_else(|| options::parse(&arguments))
}

fn plain_query(arguments: &[OsString]) -> Option<Cli> {
    let mut cli = Cli::default();
    let (options, mut format) = (&mut cli.options, None);
    let mut rest = arguments.iter().skip(1).map(|argument| argument.to_str());
    while let Some(argument) = rest.next() {
        let mut value =
            || rest.next()?.filter(|value| !value.is_empty() && !value.starts_with('-'));
        match argument? {
            "--table" if options.table.is_none() => options.table = Some(value()?.into()),
            "--goal" if options.goal.is_none() => options.goal = Some(value()?.into()),
            "--size" if options.size.is_none() => options.size = Some(value()?.parse().ok()?),
            "--input" => options.input.push(value()?.into()),
            "--format" if format.is_none() => {
                let formats =
                    [("moves", Format::Moves), ("length", Format::Length), ("json", Format::Json)];
                let name = value()?;
                format = Some(formats.into_iter().find(|&(known, _)| known == name)?.1);
            }
            // A board has one letter at most, and a subcommand has more.
            board
                if !board.starts_with('-')
                    && board.bytes().filter(u8::is_ascii_alphabetic).count() < 2 =>
            {
                cli.boards.arguments.push(board.into());
            }
            _ => return None,
        }
    }
    options.format = format.unwrap_or_default();
    Some(cli)
}

/// A board may start with `-1` or `-` for its blank; a space before it shows that it is no option.
fn shield_blank(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if matches!(text.as_bytes(), [b'-', b'0'..=b'9' | b' ' | b',' | b';', ..]) => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn whatever_is_read_quickly_is_read_as_clap_reads_it() {
        let words = [
            "--table", "--goal", "--size", "--input", "--format", "json", "3", "x", "hint", "-", "",
        ];
        let mut accepted = 0;
        for length in 0..=5 {
            for number in 0..words.len().pow(length) {
                let picked =
                    (0..length).map(|place| words[number / words.len().pow(place) % words.len()]);
                let arguments: Vec<OsString> =
                    ["query"].into_iter().chain(picked).map(OsString::from).collect();
                if let Some(quick) = plain_query(&arguments) {
                    let full = Cli::try_parse_from(&arguments)
                        .unwrap_or_else(|error| panic!("{arguments:?}: {error}"));
                    assert!(full.command.is_none(), "{arguments:?}");
                    assert_eq!(
                        (quick.boards, quick.options),
                        (full.boards, full.options),
                        "{arguments:?}"
                    );
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 1000);
    }
}

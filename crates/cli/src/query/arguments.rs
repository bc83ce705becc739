//! What is done to the arguments before clap sees them.

use std::ffi::OsString;

use clap::ValueEnum;

use super::options::{Boards, Format, Options};

/// Building clap's parser costs several times what an answer does, so the commonest plain queries are read
/// here. Anything else, and every mistake, is left to clap.
pub fn plain_query(arguments: &[OsString]) -> Option<(Boards, Options)> {
    let mut boards = Boards::default();
    let mut options = Options::default();
    let mut rest = arguments.iter().skip(1).map(|argument| argument.to_str());
    while let Some(argument) = rest.next() {
        let mut value =
            || rest.next()?.filter(|value| !value.is_empty() && !value.starts_with('-'));
        match argument? {
            "--strict" => options.strict = true,
            "--table" => options.table = Some(value()?.into()),
            "--goal" => options.goal = Some(value()?.into()),
            "--size" => options.size = Some(value()?.parse().ok()?),
            "--input" => options.input.push(value()?.into()),
            "--format" => options.format = Format::from_str(value()?, false).ok()?,
            // A board has one letter at most, and a subcommand has more.
            board
                if !board.starts_with('-')
                    && board.bytes().filter(u8::is_ascii_alphabetic).count() < 2 =>
            {
                boards.arguments.push(board.into())
            }
            _ => return None,
        }
    }
    Some((boards, options))
}

/// Moves the subcommand to the front, so that an option means the same on either side of it, and keeps a
/// board or a value that starts as in `-1` from passing for an option.
///
/// Building the whole `command` costs more than an answer does, so it is done only where it may matter.
pub fn arranged(arguments: Vec<OsString>, command: fn() -> clap::Command) -> Vec<OsString> {
    let is_dashed = |word: &OsString| {
        matches!(word.as_encoded_bytes(), [b'-', b'0'..=b'9' | b' ' | b',' | b';', ..])
    };
    let is_name = |word: &OsString| {
        word.len() >= 3 && word.as_encoded_bytes().iter().all(u8::is_ascii_lowercase)
    };
    let is_common_value = |pair: &[OsString]| {
        ["--format", "--moves", "--goal", "--order", "--metric"]
            .iter()
            .any(|option| pair[0] == *option)
    };
    let may_be_late_name =
        arguments.windows(2).skip(1).any(|pair| is_name(&pair[1]) && !is_common_value(pair));
    if !may_be_late_name && !arguments.iter().any(is_dashed) {
        return arguments;
    }
    let command = command();
    let options = || command.get_subcommands().flat_map(clap::Command::get_arguments);
    let takes_value = |word: &OsString| {
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        long.is_some()
            && options()
                .any(|option| option.get_long() == long && option.get_action().takes_values())
    };
    let mut rest = arguments.into_iter().peekable();
    let mut has_name = false;
    let mut arranged = Vec::from_iter(rest.next());
    while let Some(mut word) = rest.next() {
        if word == "--" {
            arranged.extend([word].into_iter().chain(rest.by_ref()));
        } else if takes_value(&word) {
            if let Some(value) = rest.next_if(is_dashed) {
                word.extend(["=".into(), value]);
                arranged.push(word);
            } else {
                arranged.extend([word].into_iter().chain(rest.next()));
            }
        } else if is_dashed(&word) {
            arranged.push([" ".into(), word].into_iter().collect());
        } else if !has_name && command.find_subcommand(&word).is_some() {
            arranged.insert(1, word);
            has_name = true;
        } else {
            arranged.push(word);
        }
    }
    arranged
}

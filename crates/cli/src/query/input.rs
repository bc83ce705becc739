//! Reads boards from the arguments, `--scramble`, `--input` files or stdin.

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, ensure};
use slidebase::{Board, Reader};

use super::{
    args::Boards, context::Context, dispatch::Dispatcher, output::Output, question::Question,
    source::Source, tuned::Stream,
};
use crate::report::note;

/// One board should not pay for clearing a large buffer, so it grows once a read fills it.
const FIRST_READ: usize = 1 << 10;
const READ_SIZE: usize = 128 << 10;
/// Some processors copy several times slower to just past a page's edge, where large allocations start.
const ALIGNMENT: usize = 64;

/// Asks the question of every board that the command line names.
pub fn ask_all(
    question: &mut impl Question,
    boards: &Boards,
    context: &Context,
    out: &mut Output,
) -> Result<()> {
    let mut lines = argument_lines(boards, context);
    if let Some(scramble) = &context.options.scramble {
        ensure!(
            lines.is_empty() && context.options.input.is_empty(),
            "--scramble makes the board; give no other"
        );
        let goal = context.default_goal()?;
        let moves = context.notation.read(&goal, scramble).context("--scramble")?;
        lines.extend(goal.play(&moves).map(|board| board.to_string()));
    }
    let paths = paths(context, lines.is_empty())?;
    let mut dispatcher = Dispatcher::new(context, question, out);
    if !lines.is_empty() {
        let mut options = context.reading.clone();
        options.strict = true;
        let mut stream = Stream::new(&mut dispatcher, Reader::new(&options));
        stream.consume((lines.join("\n") + "\n").as_bytes())?;
        stream.finish()?;
    }
    paths
        .iter()
        .try_for_each(|path| read_file(path, &mut dispatcher, Reader::new(&context.reading)))
}

/// The arguments, as one line a board.
fn argument_lines(boards: &Boards, context: &Context) -> Vec<String> {
    let one_line = |text: String| match text.contains(['\n', '\r']) {
        true => Board::parse(&text, context.reading.size)
            .map_or_else(|_| text.replace(['\n', '\r'], "/"), |board| board.to_string()),
        false => text,
    };
    Board::group_arguments(&boards.arguments, context.reading.size)
        .into_iter()
        .map(one_line)
        .collect()
}

/// The files to read, where `-` is stdin. A missing one is an error before any output.
pub fn paths(context: &Context, stdin_by_default: bool) -> Result<Vec<PathBuf>> {
    let paths = &context.options.input;
    for path in paths.iter().filter(|path| !is_stdin(path)) {
        let metadata =
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(!metadata.is_dir(), "cannot read {}: it is a directory", path.display());
    }
    Ok(if paths.is_empty() && stdin_by_default { vec!["-".into()] } else { paths.clone() })
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// An input file, or stdin.
pub struct Input {
    pub name: String,
    /// `None` is stdin, where that cannot be had as a file.
    file: Option<File>,
    buffer: Vec<u8>,
    filled: usize,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let name = if is_stdin(path) { "stdin".into() } else { path.display().to_string() };
        let file = match is_stdin(path) {
            true => stdin_file(),
            false => Some(File::open(path).with_context(|| format!("cannot read {name}"))?),
        };
        Ok(Self { name, file, buffer: vec![0; FIRST_READ + ALIGNMENT], filled: 0 })
    }

    /// Whatever is there now; nothing at the end.
    pub fn read(&mut self) -> Result<&[u8]> {
        if self.filled == FIRST_READ {
            self.buffer.resize(READ_SIZE + ALIGNMENT, 0);
        }
        let start = self.buffer.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let end = start + self.buffer.len() - ALIGNMENT;
        let buffer = &mut self.buffer[start..end];
        loop {
            let read = match &mut self.file {
                Some(file) => file.read(buffer),
                None => io::stdin().read(buffer),
            };
            match read {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => {
                    self.filled = read.with_context(|| format!("cannot read {}", self.name))?;
                    return Ok(&buffer[..self.filled]);
                }
            }
        }
    }
}

/// Stdin without its buffer, which would keep a long input's second read short.
fn stdin_file() -> Option<File> {
    cfg_select! {
        unix => std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from),
        _ => None,
    }
}

pub fn read_file<Q: Question>(
    path: &Path,
    dispatcher: &mut Dispatcher<Q>,
    source: impl Source,
) -> Result<()> {
    let mut input = Input::open(path)?;
    if is_stdin(path) && io::stdin().is_terminal() {
        note(
            "Type a board, such as 2 3 4 1 5 x 7 6 8, and press Enter. Ctrl-D ends; --help tells more.",
        );
    }
    dispatcher.file = Some(input.name.clone());
    let mut stream = Stream::new(dispatcher, source);
    loop {
        let bytes = input.read()?;
        if bytes.is_empty() {
            return stream.finish();
        }
        stream.consume(bytes)?;
        // The next read may wait for a program that is waiting for these answers.
        stream.dispatcher.out.flush()?;
        #[cfg(unix)]
        if stream.wants_threads()
            && let Some(file) = &input.file
        {
            stream.consume_on_threads(file, &input.name)?;
        }
    }
}

//! Files and stdin, as bytes and as lines of answers.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context as _, Result, ensure};
use slidebase::{LineDecoder, ParseError};

/// One board should not pay for clearing a large buffer, so it grows once a read fills it.
const FIRST_READ: usize = 1 << 10;
const READ_SIZE: usize = 128 << 10;
/// Some processors copy several times slower to just past a page's edge, where large allocations start.
const ALIGNMENT: usize = 64;

/// Fails now, rather than after some output, where a file cannot be read.
pub fn check_readable(path: &Path) -> Result<()> {
    if !is_stdin(path) {
        let metadata =
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(!metadata.is_dir(), "cannot read {}: it is a directory", path.display());
    }
    Ok(())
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

    /// The length of a regular file, which is never waited for as a pipe or a terminal is.
    pub fn length(&self) -> Option<u64> {
        self.file
            .as_ref()?
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len())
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

/// Lines in one buffer. A line that could not be read holds the cause.
#[derive(Default)]
pub struct Lines {
    text: String,
    ends: Vec<(usize, bool)>,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> Option<Result<&str, &str>> {
        let &(end, is_text) = self.ends.get(index)?;
        let line = &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before].0)..end];
        Some(if is_text { Ok(line) } else { Err(line) })
    }

    pub fn push(&mut self, line: Result<&str, &str>) {
        let (Ok(text) | Err(text)) = line;
        self.text += text;
        self.ends.push((self.text.len(), line.is_ok()));
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }
}

/// A file with an answer on each line.
pub struct AnswerFile {
    pub input: Input,
    /// `None` at the end of the file.
    decoder: Option<LineDecoder>,
}

impl AnswerFile {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { input: Input::open(path)?, decoder: Some(LineDecoder::new()) })
    }

    /// Appends the lines that one read completes. False at the end.
    pub fn read(&mut self, lines: &mut Lines) -> Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let keep = |number, text: Result<&str, ParseError>| match text {
            Ok(text) => lines.push(Ok(text)),
            Err(error) => lines.push(Err(&format!("answer {number}: {error}"))),
        };
        match self.input.read()? {
            [] => {
                decoder.finish(keep);
                self.decoder = None;
            }
            bytes => decoder.feed(bytes, keep),
        }
        Ok(true)
    }
}

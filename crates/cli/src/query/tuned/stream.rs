//! Shares one input's lines between the tuned path and the general one.

use std::{io::Write, sync::Arc};

use anyhow::Result;
use slidebase::Board;

use super::{
    engine::{Engine, Kernel},
    layout::Layout,
};
use crate::query::{
    dispatch::Dispatcher,
    question::Question,
    source::{Case, Item, Puzzle, Source},
};

/// A shorter input is answered before the array of answers would be filled.
const LONG_INPUT: usize = 24 << 10;
/// The most that the source gets at once, which bounds the cases that it holds.
const LONGEST_PIECE: usize = 4 << 10;
const OUTPUT_SIZE: usize = 256 << 10;

pub struct Stream<'s, 'a, Q: Question, S> {
    pub dispatcher: &'s mut Dispatcher<'a, Q>,
    pub(super) source: S,
    pub(super) engine: Option<Arc<Engine>>,
    /// That of the last line that had one.
    pub(super) layout: Option<Layout>,
    /// `None` is the best that the processor has.
    pub(super) kernel: Option<Kernel>,
    pub(super) bytes_before_tuning: usize,
    #[cfg_attr(not(unix), expect(dead_code))]
    pub(super) has_tried_threads: bool,
    printed: Vec<u8>,
}

impl<'s, 'a, Q: Question, S: Source> Stream<'s, 'a, Q, S> {
    pub fn new(dispatcher: &'s mut Dispatcher<'a, Q>, source: S) -> Self {
        Self {
            dispatcher,
            source,
            engine: None,
            layout: None,
            kernel: None,
            bytes_before_tuning: LONG_INPUT,
            has_tried_threads: false,
            printed: Vec::new(),
        }
    }

    /// Answers every board that these bytes complete.
    pub fn consume(&mut self, mut bytes: &[u8]) -> Result<()> {
        self.bytes_before_tuning = self.bytes_before_tuning.saturating_sub(bytes.len());
        while !bytes.is_empty() {
            let answered = self.run_tuned(bytes)?;
            let rest = &bytes[answered..];
            let piece = &rest[..rest.len().min(LONGEST_PIECE)];
            let piece = memchr::memchr(b'\n', piece).map_or(piece, |end| &piece[..=end]);
            self.run_general(piece)?;
            bytes = &rest[piece.len()..];
        }
        self.dispatcher.answer_waiting()
    }

    pub fn finish(&mut self) -> Result<()> {
        self.source.finish();
        self.take_items()?;
        self.dispatcher.answer_waiting()
    }

    /// Counts the bytes that it answers.
    fn run_tuned(&mut self, bytes: &[u8]) -> Result<usize> {
        let (Some(engine), Some(layout), true) =
            (&self.engine, &self.layout, self.source.is_between_boards())
        else {
            return Ok(0);
        };
        let run = engine.run(layout, bytes, &mut self.printed);
        if run.lines > 0 {
            self.dispatcher.answer_waiting()?;
            self.dispatcher.out.write_all(&self.printed[..run.written])?;
            self.source.skip_boards(run.lines as u64);
        }
        Ok(run.lines * layout.length)
    }

    fn run_general(&mut self, piece: &[u8]) -> Result<()> {
        let may_teach = self.bytes_before_tuning == 0 && self.source.is_between_boards();
        self.source.feed(piece);
        if let Some(puzzle) = self.take_items()?
            && may_teach
            && self.source.is_between_boards()
            && self.dispatcher.question.tuned_style().is_some()
            && let Some(layout) = Layout::learn(piece, &puzzle.board)
            && self.layout.replace(layout).is_none()
        {
            self.start_engine(&puzzle.goal);
        }
        Ok(())
    }

    /// Gives the last puzzle.
    fn take_items(&mut self) -> Result<Option<Puzzle>> {
        let mut last = None;
        while let Some(item) = self.source.next_item() {
            if let Item::Case(Case { puzzle, .. }) = &item {
                last = puzzle.as_ref().ok().copied();
            }
            self.dispatcher.take(item)?;
        }
        Ok(last)
    }

    fn start_engine(&mut self, goal: &Board) {
        let (context, kernel) = (self.dispatcher.context, self.kernel.unwrap_or_else(Kernel::best));
        // A table that cannot be used is the general path's to report.
        let style =
            self.dispatcher.question.tuned_style().filter(|_| context.tables.serving(goal).is_ok());
        self.engine = style
            .and_then(|style| Engine::new(goal, context.options.order, style, kernel))
            .map(Arc::new);
        self.printed = vec![0; OUTPUT_SIZE];
    }
}

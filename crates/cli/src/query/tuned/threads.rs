//! Spreads a long file's blocks over threads.
//!
//! A thread reads a block, and answers its whole lines on the guess that the reader will be between
//! boards there. In its turn it gives the stream the block's ragged ends, and its answers if the guess
//! held; otherwise the stream reads the block as usual.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    os::unix::fs::FileExt,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use anyhow::{Context, Result};

use super::{
    Stream,
    engine::{Engine, Run},
    layout::Layout,
};
use crate::query::{question::Question, source::Source};

/// Input and output together, so that both stay in a core's own cache.
const BLOCK_BYTES: usize = 384 << 10;
const FEWEST_BLOCKS: u64 = 48;
/// Output goes out in turn, so more would only wait, and would pass the bound on memory.
const MOST_THREADS: usize = 8;
/// A turn usually comes sooner than a sleeping thread could be woken.
const YIELDS_BEFORE_SLEEP: usize = 200;

struct Turns<T> {
    next_block: AtomicU64,
    /// Changed only under the lock.
    turn: AtomicU64,
    shared: Mutex<(T, Result<()>)>,
    turn_changed: Condvar,
}

impl<T> Turns<T> {
    fn wait_for(&self, block: u64) -> MutexGuard<'_, (T, Result<()>)> {
        let is_early = || self.turn.load(Relaxed) != block;
        (0..YIELDS_BEFORE_SLEEP).take_while(|_| is_early()).for_each(|_| thread::yield_now());
        let shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        self.turn_changed.wait_while(shared, |_| is_early()).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Q: Question, S: Source> Stream<'_, '_, Q, S> {
    /// True once, when the tuned path has started.
    pub fn wants_threads(&mut self) -> bool {
        self.engine.is_some() && !std::mem::replace(&mut self.has_tried_threads, true)
    }

    /// Consumes the whole blocks after a regular file's position, and moves the position past them.
    pub fn consume_on_threads(&mut self, mut file: &File, name: &str) -> Result<()> {
        let (Some(engine), Some(layout)) = (self.engine.clone(), self.layout) else {
            return Ok(());
        };
        let length = file
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len());
        let (Some(length), Ok(start)) = (length, file.stream_position()) else { return Ok(()) };
        let lines = BLOCK_BYTES / (layout.length + engine.style.line_room());
        let block_size = lines * layout.length;
        let blocks = length.saturating_sub(start) / block_size as u64;
        let threads = if blocks < FEWEST_BLOCKS {
            1
        } else {
            self.dispatcher.context.threads().min(MOST_THREADS)
        };
        if threads == 1 {
            return Ok(());
        }

        let turns = Turns {
            next_block: AtomicU64::new(0),
            turn: AtomicU64::new(0),
            shared: Mutex::new((self, Ok(()))),
            turn_changed: Condvar::new(),
        };
        let work = || {
            let (mut input, mut output) =
                (vec![0; block_size], vec![0; lines * engine.style.line_room()]);
            let mut layout = layout;
            while let block = turns.next_block.fetch_add(1, Relaxed)
                && block < blocks
            {
                let read = file.read_exact_at(&mut input, start + block * block_size as u64);
                let guess = Guess::new(&engine, &layout, &input, &mut output);
                let mut shared = turns.wait_for(block);
                let (stream, result) = &mut *shared;
                if result.is_ok() {
                    *result = read
                        .with_context(|| format!("cannot read {name}"))
                        .and_then(|()| stream.settle(&guess));
                }
                if result.is_err() {
                    turns.next_block.store(blocks, Relaxed);
                }
                layout = stream.layout.unwrap_or(layout);
                turns.turn.store(block + 1, Relaxed);
                drop(shared);
                turns.turn_changed.notify_all();
            }
        };
        thread::scope(|scope| {
            // Where a thread cannot start, the others do its share.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        let (stream, result) = turns.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        result?;
        file.seek(SeekFrom::Start(start + blocks * block_size as u64))
            .with_context(|| format!("cannot read {name}"))?;
        Ok(stream.dispatcher.out.flush()?)
    }

    fn settle(&mut self, guess: &Guess) -> Result<()> {
        self.consume(guess.head)?;
        if self.source.is_between_boards() {
            self.dispatcher.out.write_all(guess.output)?;
            self.source.skip_boards(guess.lines as u64);
        } else {
            self.consume(guess.answered)?;
        }
        self.consume(guess.tail)
    }
}

struct Guess<'a> {
    head: &'a [u8],
    answered: &'a [u8],
    tail: &'a [u8],
    lines: usize,
    output: &'a [u8],
}

impl<'a> Guess<'a> {
    fn new(engine: &Engine, layout: &Layout, block: &'a [u8], output: &'a mut [u8]) -> Self {
        let (head, body) =
            block.split_at(memchr::memchr(b'\n', block).map_or(block.len(), |end| end + 1));
        let Run { lines, written } = engine.run(layout, body, output);
        let (answered, tail) = body.split_at(lines * layout.length);
        Self { head, answered, tail, lines, output: &output[..written] }
    }
}

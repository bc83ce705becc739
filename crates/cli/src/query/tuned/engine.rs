//! Answers a run of lines in blocks: rank, then look up, then print, so that cache misses overlap.

use slidebase::{Board, Order};

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::{
    answers::{Answers, length},
    layout::{Layout, WINDOW},
    portable,
};

const BLOCK: usize = 256;

/// The outputs that the tuned path can print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Moves,
    Length,
    Json,
}

impl Style {
    /// The room that one line needs, counting what is written beyond its end.
    pub fn line_room(self) -> usize {
        match self {
            Self::Moves => WINDOW,
            Self::Length => 4,
            Self::Json => 160,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Kernel {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn rank_lines(
        self,
        layout: &Layout,
        input: &[u8],
        by_rank: &[u64],
        ranks: &mut [u32],
    ) -> usize {
        match self {
            Self::Portable => portable::rank_lines(layout, input, ranks),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.rank_lines(layout, input, by_rank, ranks),
        }
    }

    fn print_moves(self, answers: &[u64], out: &mut [u8]) -> usize {
        match self {
            Self::Portable => portable::print_moves(answers, out),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.print_moves(answers, out),
        }
    }
}

/// How far a run got.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub lines: usize,
    pub written: usize,
}

const JSON_START: &[u8; 68] =
    br#"{"board":[0,0,0,0,0,0,0,0,0],"size":"3x3","goal":[0,0,0,0,0,0,0,0,0]"#;
const JSON_BOARD: usize = 10;
const JSON_GOAL: usize = 50;

pub struct Engine {
    answers: Answers,
    pub style: Style,
    kernel: Kernel,
    json_start: [u8; JSON_START.len()],
}

impl Engine {
    pub fn new(goal: &Board, order: Order, style: Style, kernel: Kernel) -> Option<Self> {
        let mut json_start = *JSON_START;
        put_tiles(&mut json_start[JSON_GOAL..], goal.tiles());
        Some(Self { answers: Answers::new(goal, order)?, style, kernel, json_start })
    }

    /// Answers the leading lines that have this layout, as many as `out` has room for.
    pub fn run(&self, layout: &Layout, input: &[u8], out: &mut [u8]) -> Run {
        let (mut ranks, mut answers) = ([0; BLOCK], [0; BLOCK]);
        let (by_rank, mut run) = (self.answers.by_rank(), Run::default());
        loop {
            let (input, out) = (&input[run.lines * layout.length..], &mut out[run.written..]);
            let room = BLOCK.min(out.len() / self.style.line_room());
            let count = self.kernel.rank_lines(layout, input, by_rank, &mut ranks[..room]);
            let answers = &mut answers[..count];
            for (answer, &rank) in answers.iter_mut().zip(&ranks) {
                *answer = by_rank[rank as usize];
            }
            run.lines += count;
            run.written += match self.style {
                Style::Moves => self.kernel.print_moves(answers, out),
                Style::Length => print_lengths(answers, out),
                Style::Json => self.print_json(layout, input, answers, out),
            };
            if count < BLOCK {
                return run;
            }
        }
    }

    fn print_json(&self, layout: &Layout, input: &[u8], answers: &[u64], out: &mut [u8]) -> usize {
        let mut written = 0;
        for (line, &answer) in input.chunks(layout.length).zip(answers) {
            let board = written + JSON_BOARD;
            let mut put = |bytes: &[u8], kept: usize| {
                out[written..][..bytes.len()].copy_from_slice(bytes);
                written += kept;
            };
            put(&self.json_start, JSON_START.len());
            if answer == 0 {
                const REST: &[u8] = b",\"solvable\":false,\"length\":null,\"moves\":null}\n";
                put(REST, REST.len());
            } else {
                const LENGTH: &[u8] = b",\"solvable\":true,\"length\":";
                const MOVES: &[u8] = b",\"moves\":\"";
                let number = LENGTH_LINES[length(answer)];
                put(LENGTH, LENGTH.len());
                put(&number, usize::from(number[3]) - 1);
                put(MOVES, MOVES.len());
                put(&portable::letters(answer), length(answer));
                put(b"\"}\n", 3);
            }
            put_tiles(&mut out[board..], &layout.tiles(line));
        }
        written
    }
}

#[inline]
fn put_tiles(out: &mut [u8], tiles: &[u8]) {
    for (place, tile) in tiles.iter().enumerate() {
        out[2 * place] = b'0' + tile;
    }
}

/// The line for each length, and last for -1, with its number of bytes in the fourth.
static LENGTH_LINES: [[u8; 4]; WINDOW + 1] = {
    let mut lines = [[b'-', b'1', b'\n', 3]; WINDOW + 1];
    let mut length = 0;
    while length < WINDOW as u8 {
        let (tens, units) = (b'0' + length / 10, b'0' + length % 10);
        lines[length as usize] =
            if length < 10 { [units, b'\n', 0, 2] } else { [tens, units, b'\n', 3] };
        length += 1;
    }
    lines
};

fn print_lengths(answers: &[u64], out: &mut [u8]) -> usize {
    answers.iter().fold(0, |written, &answer| {
        let line =
            LENGTH_LINES[std::hint::select_unpredictable(answer == 0, WINDOW, length(answer))];
        out[written..][..line.len()].copy_from_slice(&line);
        written + usize::from(line[3])
    })
}

//! `query random`.

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use slidebase::{Boards, Error, Population, SampleOptions, Sampler, Size};

use crate::{
    progress::Progress,
    query::{
        context::Context,
        json::{Object, describe_goal},
        output::{Output, Printed, is_abandoned},
    },
};

const BOARDS_PER_WRITE: usize = 2048;

#[derive(clap::Args)]
pub struct Args {
    /// How many boards; with --per-depth, how many at each depth
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Only boards that need D moves, or A to B
    #[arg(long, value_name = "D|A-B", value_parser = depths)]
    depth: Option<RangeInclusive<u32>>,

    /// Draw at each depth in turn [default depths: all but 0]
    #[arg(long)]
    per_depth: bool,

    /// The same seed gives the same boards, on every platform and in every release
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give no board twice
    #[arg(long)]
    distinct: bool,

    /// Only boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["depth", "per_depth"])]
    unsolvable: bool,

    /// How to write a board: `1 2 3/4 5 6/7 0 8`, `1 2 3 4 5 6 7 x 8`, `123456708`, or a row a line
    #[arg(long, value_enum, default_value_t)]
    spelling: Spelling,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Spelling {
    #[default]
    Rows,
    Judge,
    Packed,
    Grid,
}

fn depths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number of moves, or a rising range such as 10-20"),
    }
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let goal = context.goal;
    let size = goal.size();
    ensure!(
        args.spelling != Spelling::Packed || size.cells() <= 10,
        "{size} has tiles above 9, which cannot be packed"
    );
    let has_depths = args.depth.is_some() || args.per_depth;
    let explain = |error| context.explain(error, &goal);
    let progress = Progress::start();
    let show = |_| progress.show(|| "searching".into());
    let solver = context.solver(&goal).with_progress(&show).with_stop(&is_abandoned);

    let mut options = SampleOptions::default();
    options.count = args.count;
    options.distinct = args.distinct;
    options.seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    options.population = match args.depth.clone() {
        Some(depths) if args.per_depth => Population::AtEachDistance(depths),
        Some(depths) => Population::AtDistance(depths),
        None if args.per_depth && !size.has_full_table() => {
            bail!("--per-depth on {size} needs --depth")
        }
        None if args.per_depth => {
            Population::AtEachDistance(1..=solver.histogram().map_err(explain)?.len() as u32 - 1)
        }
        None if args.unsolvable => Population::Unsolvable,
        None => Population::Solvable,
    };
    let mut sampler = Sampler::new(&solver, &options).map_err(explain)?;
    let has_lengths = context.is_json() && context.effort().is_none();
    let searches = !size.has_full_table() && (has_depths || has_lengths);
    let mut printed = Printed::default();
    let mut goal_json = Vec::new();
    if searches && has_depths {
        printed.note(format!(
            "note: {size} boards at a depth come from random walks, so they are not uniform"
        ));
    }
    describe_goal(&goal, &mut goal_json);
    let mut speller = Speller::new(args.spelling, size);
    let mut tiles = Vec::new();
    let mut lengths = Vec::new();
    let mut count = 0;
    loop {
        tiles.clear();
        let mut result = sampler.fill(if searches { 1 } else { BOARDS_PER_WRITE }, &mut tiles);
        if tiles.is_empty() && result.is_ok() {
            return Ok(());
        }
        let boards = tiles.chunks(size.cells());
        count += boards.len().max(1);
        if !context.is_json() {
            for board in boards {
                printed.put(speller.spell(board));
            }
        } else {
            match has_lengths {
                true => {
                    result = solver.distances(Boards::new(size, &tiles)?, &mut lengths).and(result)
                }
                false => lengths.resize(boards.len(), None),
            }
            for (board, length) in boards.zip(&lengths) {
                Object::about(&mut printed.text, board, &goal_json).with("length", length).end(&[]);
            }
        }
        match result {
            Ok(()) => {}
            Err(Error::Timeout { lower_bound, .. }) => {
                match (&tiles[..], context.is_json()) {
                    (_, false) => printed.line("timeout"),
                    ([], true) => Object::new(&mut printed.text)
                        .with_goal(&goal)
                        .with("error", "timeout")
                        .end(&[]),
                    (board, true) => Object::about(&mut printed.text, board, &goal_json)
                        .with_unfinished(true, "timeout", Some(lower_bound))
                        .end(&[]),
                }
                let advice = if tiles.is_empty() {
                    "ask for a lesser depth"
                } else {
                    "--fast leaves out its length"
                };
                printed.complain(format!(
                    "board {count}: timed out; {advice}, or give --timeout none"
                ));
            }
            Err(Error::Stopped { .. }) => return Ok(()),
            Err(error) => return out.print(&mut printed).and(Err(explain(error))),
        }
        out.print(&mut printed)?;
    }
}

/// Writes boards of one size.
struct Speller {
    blank: u8,
    /// What follows each tile, as two bytes and how many of them count.
    separators: Vec<([u8; 2], usize)>,
    text: Vec<u8>,
}

impl Speller {
    fn new(spelling: Spelling, size: Size) -> Self {
        let separator = |number: usize| match spelling {
            Spelling::Grid if number == size.cells() => (*b"\n\n", 2),
            _ if number == size.cells() => (*b"\n ", 1),
            Spelling::Packed => (*b"  ", 0),
            Spelling::Rows if number.is_multiple_of(size.cols()) => (*b"/ ", 1),
            Spelling::Grid if number.is_multiple_of(size.cols()) => (*b"\n ", 1),
            _ => (*b"  ", 1),
        };
        Self {
            blank: if spelling == Spelling::Judge { b'x' } else { b'0' },
            separators: (1..=size.cells()).map(separator).collect(),
            text: vec![0; 5 * size.cells()],
        }
    }

    fn spell(&mut self, tiles: &[u8]) -> &[u8] {
        let text = self.text.as_mut_slice();
        let mut length = 0;
        for (&tile, &([first, second], kept)) in tiles.iter().zip(&self.separators) {
            if tile >= 100 {
                text[length] = b'0' + tile / 100;
                length += 1;
            }
            text[length] = b'0' + tile / 10 % 10;
            length += usize::from(tile >= 10);
            let units = std::hint::select_unpredictable(tile == 0, self.blank, b'0' + tile % 10);
            text[length..length + 3].copy_from_slice(&[units, first, second]);
            length += 1 + kept;
        }
        &text[..length]
    }
}

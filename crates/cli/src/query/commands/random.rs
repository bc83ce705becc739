//! `query random`.

use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    ops::RangeInclusive,
};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use slidebase::{Board, Population, SampleOptions, Sampler, Size};

use crate::{
    progress::Progress,
    query::{context::Context, json::Object, output::Output, tables::Loaded},
};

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
    let goal = context.default_goal()?;
    let size = goal.size();
    ensure!(
        args.spelling != Spelling::Packed || size.cells() <= 10,
        "{size} has tiles above 9, which cannot be packed"
    );
    let has_depths = args.depth.is_some() || args.per_depth;
    let needs_table = has_depths || (context.is_json() && !args.unsolvable);
    let loaded = needs_table.then(|| context.tables.serving(&goal)).transpose()?;
    let explain = |error| Loaded::explain(loaded, error);
    let progress = Progress::start();
    let show = |_| progress.show(|| "searching".into());
    let solver = context.solver(loaded, &goal)?.with_progress(&show);

    let mut options = SampleOptions::default();
    (options.count, options.distinct) = (args.count, args.distinct);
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
    let sampler = Sampler::new(&solver, &options).map_err(explain)?;
    let searches = needs_table && !size.has_full_table();
    if searches && has_depths {
        out.note(format_args!(
            "note: {size} boards at a depth come from random walks, so they are not uniform"
        ))?;
    }
    let mut speller = Speller::new(args.spelling, size);
    for board in sampler {
        let board = board.map_err(explain)?;
        if context.is_json() {
            Object::about(&board, &goal)
                .with("length", solver.distance(&board).map_err(explain)?)
                .print(&[], out)?;
        } else {
            out.write_all(speller.spell(&board))?;
        }
        if searches {
            out.flush()?;
        }
    }
    Ok(())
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
            text: vec![0; 4 * size.cells()],
        }
    }

    fn spell(&mut self, board: &Board) -> &[u8] {
        let (text, mut length) = (self.text.as_mut_slice(), 0);
        for (&tile, &([first, second], kept)) in board.tiles().iter().zip(&self.separators) {
            text[length] = b'0' + tile / 10;
            length += usize::from(tile >= 10);
            let units = std::hint::select_unpredictable(tile == 0, self.blank, b'0' + tile % 10);
            text[length..length + 3].copy_from_slice(&[units, first, second]);
            length += 1 + kept;
        }
        &text[..length]
    }
}

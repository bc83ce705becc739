//! `query random`.

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
};

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use slidebase::{
    Board, Boards, Error, Notation, Population, Rules, SampleOptions, Sampler, Size, Solver,
    raw::{Best, Labels, Split},
};

use crate::{
    progress::Progress,
    query::{
        context::Context,
        json::{self, Object, RulesJson},
        output::{Output, Printed},
    },
    report::{counted, is_abandoned},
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

    /// Make --count boards at each depth [default depths: all but 0]
    #[arg(long)]
    per_depth: bool,

    /// Make N random moves from the goal, none of which undoes the last
    #[arg(long, value_name = "N", conflicts_with_all = ["depth", "per_depth", "unsolvable"])]
    walk: Option<u32>,

    /// Draw only from one fixed part of all boards: train (80%), validation (10%) or test (10%)
    #[arg(long, value_name = "PART")]
    split: Option<Split>,

    /// The same seed gives the same boards, on every platform and in every release
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give no board twice
    #[arg(long)]
    distinct: bool,

    /// Where a depth has fewer distinct boards than --count, take all that it has
    #[arg(long, requires = "distinct")]
    up_to: bool,

    /// Only boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["depth", "per_depth"])]
    unsolvable: bool,

    /// How to write a board: `1 2 3/4 5 6/7 0 8`, `1 2 3 4 5 6 7 x 8`, `123456708`, or a row a line
    #[arg(long, value_enum, default_value_t)]
    spelling: Spelling,

    /// State each puzzle in words for a model, asking for moves as --moves writes them; JSON has it as `prompt`
    #[arg(long, conflicts_with = "spelling")]
    prompt: bool,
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
    let rules = &context.rules;
    let size = rules.size();
    let printer = Printer::new(args, context)?;
    let explain = |error| match error {
        Error::Invalid(ref cause) if cause.setting() == Some(slidebase::raw::Setting::UpTo) => {
            anyhow!("{error}; --up-to takes all there are")
        }
        error => context.explain(error, rules),
    };
    if (args.depth.is_some() || args.per_depth) && context.needs_search(rules) {
        context.advise_tables(rules);
    }
    let progress = Progress::start();
    let show = |_| progress.show(|| "searching".into());
    let solver = context.solver(rules).with_progress(&show).with_stop(&is_abandoned);
    let mut sampler =
        Sampler::new(&solver, &sample_options(args, &solver, context)?).map_err(explain)?;

    let mut printed = Printed::default();
    if sampler.is_walking() {
        printed.note(format!(
            "note: {size} boards at a depth come from random walks, so they are not uniform"
        ));
    }
    for (population, boards) in sampler.shortfalls() {
        let which = match population {
            Population::AtDistance(depths) if depths.start() == depths.end() => {
                format!("depth {}", depths.start())
            }
            _ => "this choice".into(),
        };
        let part = args.split.map_or(String::new(), |split| format!(" in the {split} split"));
        printed.note(match boards {
            0 => format!("note: {which} has no board{part}"),
            _ => {
                format!("note: {which} has only {}{part}; all are taken", counted(*boards, "board"))
            }
        });
    }
    let has_lengths = context.is_json() && context.effort().is_none();
    let searches = sampler.is_walking() || (has_lengths && context.needs_search(rules));
    let is_slow = searches || args.walk.is_some_and(|moves| moves >= 1000);
    let mut tiles = Vec::new();
    let mut lengths = Vec::new();
    let mut count = 0;
    loop {
        tiles.clear();
        let mut result = sampler.fill(if is_slow { 1 } else { BOARDS_PER_WRITE }, &mut tiles);
        if tiles.is_empty() && result.is_ok() {
            return out.print(&mut printed);
        }
        let boards = tiles.chunks(size.cells());
        count += boards.len().max(1);
        if has_lengths {
            result = solver.distances(Boards::new(size, &tiles)?, &mut lengths).and(result);
        } else {
            lengths.resize(boards.len(), None);
        }
        for (board, &length) in boards.zip(&lengths) {
            printer.board(board, length, &mut printed);
        }
        match result {
            Ok(()) => {}
            Err(Error::Timeout { lower_bound, best, .. }) => {
                printer.timeout(&tiles, lower_bound, best.as_ref(), &mut printed);
                let advice = if tiles.is_empty() {
                    "ask for a smaller depth"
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

fn sample_options(args: &Args, solver: &Solver, context: &Context) -> Result<SampleOptions> {
    let rules = solver.rules();
    let mut options = SampleOptions::default();
    options.count = args.count;
    options.distinct = args.distinct;
    options.up_to = args.up_to;
    options.split = args.split;
    options.seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    options.population = match args.depth.clone() {
        Some(depths) if args.per_depth => Population::AtEachDistance(depths),
        Some(depths) => Population::AtDistance(depths),
        None if args.per_depth => {
            ensure!(
                context.solver(rules).plan().may_look_up(),
                "--per-depth on {} needs --depth",
                rules.size()
            );
            Population::at_every_distance(solver).map_err(|error| context.explain(error, rules))?
        }
        None if args.unsolvable => Population::Unsolvable,
        None => args.walk.map_or(Population::Solvable, Population::Walk),
    };
    Ok(options)
}

/// Writes the boards of one goal.
struct Printer {
    /// `None` for plain text.
    json: Option<RulesJson>,
    /// By cell and tile, the tile's text with what follows it: a word of bytes, and how many count.
    spellings: Vec<Vec<([u8; 8], usize)>>,
    prompter: Option<Prompter>,
}

/// What `--prompt` needs to state a board.
struct Prompter {
    rules: Rules,
    labels: Labels,
    notation: Notation,
}

impl Prompter {
    fn prompt(&self, tiles: &[u8]) -> String {
        let board = Board::new(self.rules.size(), tiles).expect("the sampler gives valid boards");
        self.rules.prompt(&board, &self.labels, self.notation)
    }
}

impl Printer {
    fn new(args: &Args, context: &Context) -> Result<Self> {
        let spelling = args.spelling;
        let rules = &context.rules;
        let size = rules.size();
        let labels = rules.labels();
        let tiles = 0..=(size.cells() - 1) as u8;
        ensure!(
            spelling != Spelling::Packed || tiles.clone().all(|tile| labels.of(tile) < 10),
            "{size} has tiles above 9, which cannot be packed"
        );
        let spell = |cell: usize, tile: u8| {
            let number = if tile == 0 && spelling == Spelling::Judge {
                "x".into()
            } else {
                labels.of(tile).to_string()
            };
            let text = number + separator(spelling, size, cell + 1);
            (
                std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0)),
                text.len(),
            )
        };
        let spellings = (0..size.cells())
            .map(|cell| tiles.clone().map(|tile| spell(cell, tile)).collect())
            .collect();
        let json = context.is_json().then(|| context.rules_json(rules, &labels));
        let prompter = args.prompt.then(|| Prompter {
            rules: rules.clone(),
            labels,
            notation: context.notation,
        });
        Ok(Self { json, spellings, prompter })
    }

    fn board(&self, tiles: &[u8], length: Option<u32>, out: &mut Printed) {
        if let Some(rules) = &self.json {
            return json::line(&mut out.text, &[], |object| {
                object.with_board(tiles, rules).with("length", length);
                self.add_prompt(tiles, object);
            });
        }
        if let Some(prompter) = &self.prompter {
            return out.line(format_args!("{}\n", prompter.prompt(tiles)));
        }
        for (&tile, spellings) in tiles.iter().zip(&self.spellings) {
            let (word, length) = spellings[usize::from(tile)];
            let end = out.text.len() + length;
            out.put(word);
            out.text.truncate(end);
        }
    }

    fn add_prompt(&self, tiles: &[u8], object: &mut Object) {
        if let Some(prompter) = &self.prompter {
            object.with("prompt", prompter.prompt(tiles));
        }
    }

    /// There are no tiles where it was the drawing that timed out.
    fn timeout(&self, tiles: &[u8], lower_bound: u32, best: Option<&Best>, out: &mut Printed) {
        let Some(rules) = &self.json else { return out.line("timeout") };
        json::line(&mut out.text, &[], |object| {
            if tiles.is_empty() {
                object.with_rules(rules).with("error", "timeout");
            } else {
                object.with_board(tiles, rules);
                object.with_unfinished(true, "timeout", Some(lower_bound), best);
                self.add_prompt(tiles, object);
            }
        });
    }
}

/// What follows the cell with this number, from 1.
fn separator(spelling: Spelling, size: Size, number: usize) -> &'static str {
    match spelling {
        Spelling::Grid if number == size.cells() => "\n\n",
        _ if number == size.cells() => "\n",
        Spelling::Packed => "",
        Spelling::Rows if number.is_multiple_of(size.cols()) => "/",
        Spelling::Grid if number.is_multiple_of(size.cols()) => "\n",
        _ => " ",
    }
}

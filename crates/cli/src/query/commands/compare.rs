//! `query compare`.

use std::{collections::BTreeMap, io::Write, time::Duration};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidebase::{Board, Error, Solver};
use slidebase_search::{Building, Ladder, Method, Outcome};

use crate::{
    query::{
        args::Boards,
        context::Context,
        input,
        output::Output,
        question::{Asked, Question},
        source::Puzzle,
    },
    report::{counted, with_commas},
};

pub const HELP: &str = "\
Examples:
  query compare 234150768
  query random --depth 12 --count 100 | query compare

A node counts as expanded when its neighbours are generated; for `table`, when its
parent move is followed. Over several boards, the figures are means by distance.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    /// Run only this method; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = method_parser())]
    method: Vec<Method>,
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name())).try_map(|name| {
        Method::ALL.iter().copied().find(|method| method.name() == name).ok_or("no such method")
    })
}

#[derive(Default)]
struct Totals {
    boards: u64,
    expanded: u64,
    peak_states: u64,
    time: Duration,
}

struct Compare {
    methods: Vec<Method>,
    ladder: Ladder,
    totals: BTreeMap<(Option<usize>, Method), Totals>,
    building: Option<Building>,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let is_chosen = |method: &Method| args.method.is_empty() || args.method.contains(method);
    let mut compare = Compare {
        methods: Method::ALL.iter().copied().filter(is_chosen).collect(),
        ladder: context
            .options
            .timeout
            .map_or_else(Ladder::new, |timeout| Ladder::new().with_timeout(timeout)),
        totals: BTreeMap::new(),
        building: None,
    };
    let result = input::ask_all(&mut compare, &args.boards, context, out);
    compare.print_means(out)?;
    result
}

impl Question for Compare {
    type Extra = ();
    type Answer = ();

    /// The methods are timed, so they run one at a time, in `print`.
    fn ask(_: &Solver, _: &Board, (): &()) -> Result<(), Error> {
        Ok(())
    }

    fn table_goal(&self, _: &Puzzle) -> Option<Board> {
        None
    }

    fn print(&mut self, asked: &Asked, (): (), out: &mut Output) -> Result<()> {
        let size = asked.board.size();
        let names = |methods: &[Method], fit: bool| -> Vec<_> {
            methods
                .iter()
                .filter(|method| method.fits(size) == fit)
                .map(|method| method.name())
                .collect()
        };
        if let refused @ [_, ..] = &names(&self.methods, false)[..] {
            bail!(
                "{size} is too large for {}; it suits --method {}",
                refused.join(", "),
                names(Method::ALL, true).join(",")
            );
        }
        for method in self.methods.clone() {
            match self.ladder.solve(method, asked.board, asked.goal) {
                Err(slidebase_search::Error::Timeout { lower_bound, .. }) => {
                    asked.timeout(lower_bound).report(asked.context, self, out)?
                }
                outcome if asked.context.is_json() => print_json(asked, method, &outcome?, out)?,
                outcome => self.add(method, &outcome?),
            }
        }
        Ok(())
    }
}

fn print_json(asked: &Asked, method: Method, outcome: &Outcome, out: &mut Output) -> Result<()> {
    let mut object = (asked.object().with("method", method.name()))
        .with("length", outcome.moves.as_ref().map(|moves| moves.len()))
        .with("expanded", outcome.expanded)
        .with("peak_states", outcome.peak_states)
        .with("seconds", outcome.time.as_secs_f64());
    if let Some(building) = outcome.building {
        object = object
            .with("build_expanded", building.expanded)
            .with("build_seconds", building.time.as_secs_f64());
    }
    Ok(object.print(asked.fields, out)?)
}

impl Compare {
    fn add(&mut self, method: Method, outcome: &Outcome) {
        let totals = self
            .totals
            .entry((outcome.moves.as_ref().map(|moves| moves.len()), method))
            .or_default();
        totals.boards += 1;
        totals.expanded += outcome.expanded;
        totals.peak_states += outcome.peak_states;
        totals.time += outcome.time;
        self.building = self.building.or(outcome.building);
    }

    fn print_means(&self, out: &mut Output) -> Result<()> {
        let row = |out: &mut Output, [method, length, expanded, peak, time]: [&str; 5]| {
            writeln!(out, "{method:<17}{length:>10}{expanded:>14}{peak:>14}{time:>13}")
        };
        let has_several = self.totals.values().map(|totals| totals.boards).sum::<u64>()
            > self.methods.len() as u64;
        let mut last_distance = None;
        for (&(distance, method), totals) in &self.totals {
            let length = distance.map_or("unsolvable".into(), |distance| distance.to_string());
            if let earlier = last_distance.replace(distance)
                && earlier != Some(distance)
            {
                if earlier.is_some() {
                    writeln!(out)?;
                }
                if has_several {
                    writeln!(
                        out,
                        "Distance {length}: means over {}",
                        counted(totals.boards, "board")
                    )?;
                }
                row(out, ["method", "length", "expanded", "peak states", "time"])?;
            }
            let mean = |total: u64| with_commas((total + totals.boards / 2) / totals.boards);
            let time = milliseconds(totals.time.div_f64(totals.boards as f64));
            row(
                out,
                [method.name(), &length, &mean(totals.expanded), &mean(totals.peak_states), &time],
            )?;
        }
        if let Some(Building { expanded, time, .. }) = self.building {
            writeln!(
                out,
                "\nBuilding the table, once, expanded {} nodes in {}.",
                with_commas(expanded),
                milliseconds(time)
            )?;
        }
        Ok(())
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1e3)
}

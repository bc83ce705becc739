//! `query compare`.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidebase_search::{Building, Ladder, Method, Outcome};

use crate::{
    query::{
        context::Context,
        feed::Feed,
        json::Object,
        options::Boards,
        output::{Output, Printed},
        pipeline::{Cases, Pipeline},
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

#[derive(Default)]
struct Compare {
    ladder: Ladder,
    totals: BTreeMap<(Option<usize>, Method), Totals>,
    building: Option<Building>,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let methods = Vec::from_iter(
        Method::ALL
            .iter()
            .copied()
            .filter(|method| args.method.is_empty() || args.method.contains(method)),
    );
    let mut feed = Feed::new(&args.boards.arguments, context)?;
    feed.most_cases = 1;
    let pipeline = Pipeline { is_serial: true, ..Pipeline::new(context) };
    let mut printed = Printed::default();
    for compare in pipeline.run(&mut feed, out, |cases, compare: &mut Compare, out| {
        compare.run(&methods, cases, out)
    })? {
        compare.print_means(methods.len(), &mut printed);
    }
    out.print(&mut printed)
}

fn with_outcome<'o, 't>(
    object: &'o mut Object<'t>,
    method: Method,
    outcome: &Outcome,
) -> &'o mut Object<'t> {
    object
        .with("method", method.name())
        .with("length", outcome.moves.as_ref().map(|moves| moves.len()));
    object
        .with("expanded", outcome.expanded)
        .with("peak_states", outcome.peak_states)
        .with("seconds", outcome.time.as_secs_f64());
    match outcome.building {
        Some(building) => object
            .with("build_expanded", building.expanded)
            .with("build_seconds", building.time.as_secs_f64()),
        None => object,
    }
}

impl Compare {
    fn run(&mut self, methods: &[Method], cases: &Cases, out: &mut Printed) -> Result<()> {
        let (goal, size) = (cases.solver.goal(), cases.puzzles.boards().size());
        let names = |methods: &[Method], fit: bool| {
            Vec::from_iter(
                methods
                    .iter()
                    .filter(|method| method.fits(size) == fit)
                    .map(|method| method.name()),
            )
        };
        match (&names(methods, false)[..], &names(Method::ALL, true)[..]) {
            ([], _) => {}
            (_, []) => bail!("{size} is too large for the classic methods, which end at 16 cells"),
            (refused, fitting) => bail!(
                "{size} is too large for {}; it suits --method {}",
                refused.join(", "),
                fitting.join(",")
            ),
        }
        self.ladder = std::mem::take(&mut self.ladder)
            .with_timeout(cases.context.timeout(size).unwrap_or(Duration::MAX));
        for (index, board) in cases.puzzles.boards().iter().enumerate() {
            for &method in methods {
                match self.ladder.solve(method, &board, &goal) {
                    Err(slidebase_search::Error::Timeout { lower_bound, .. }) => {
                        cases.timeout(index, &board, lower_bound, out)
                    }
                    outcome if cases.context.is_json() => {
                        let outcome = outcome?;
                        with_outcome(
                            &mut cases.object(board.tiles(), &mut out.text),
                            method,
                            &outcome,
                        )
                        .end(cases.puzzles.fields(index));
                    }
                    outcome => self.add(method, &outcome?),
                }
            }
        }
        Ok(())
    }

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

    fn print_means(&self, methods: usize, out: &mut Printed) {
        let row = |out: &mut Printed, [method, length, expanded, peak, time]: [&str; 5]| {
            out.line(format_args!("{method:<17}{length:>10}{expanded:>14}{peak:>14}{time:>13}"))
        };
        let has_several =
            self.totals.values().map(|totals| totals.boards).sum::<u64>() > methods as u64;
        let mut last_distance = None;
        for (&(distance, method), totals) in &self.totals {
            let length = distance.map_or("unsolvable".into(), |distance| distance.to_string());
            if let earlier = last_distance.replace(distance)
                && earlier != Some(distance)
            {
                if earlier.is_some() {
                    out.line("");
                }
                if has_several {
                    out.line(format_args!(
                        "Distance {length}: means over {}",
                        counted(totals.boards, "board")
                    ));
                }
                row(out, ["method", "length", "expanded", "peak states", "time"]);
            }
            let mean = |total: u64| with_commas((total + totals.boards / 2) / totals.boards);
            let time = milliseconds(totals.time.div_f64(totals.boards as f64));
            row(
                out,
                [method.name(), &length, &mean(totals.expanded), &mean(totals.peak_states), &time],
            );
        }
        if let Some(Building { expanded, time, .. }) = self.building {
            out.line(format_args!(
                "\nBuilding the table, once, expanded {} nodes in {}.",
                with_commas(expanded),
                milliseconds(time)
            ));
        }
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1e3)
}

//! `query compare`.

use std::{
    collections::BTreeMap,
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidebase::{Board, Size};
use slidebase_classic::{Building, Ladder, Method, Outcome};

use crate::{
    query::{
        case::{Case, Command, Known, NoAnswer},
        context::Context,
        driver::drive,
        options::BoardArguments,
        output::{Output, Printed},
        source::Source,
    },
    report::{counted, is_abandoned, with_commas},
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
    boards: BoardArguments,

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
struct Results {
    ladder: Ladder,
    totals: BTreeMap<(Option<usize>, Method), Totals>,
    building: Option<Building>,
}

struct Compare {
    methods: Vec<Method>,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    context.refuse_rules("compare", "the classic methods are for the plain 8-puzzle")?;
    let mut methods = Method::ALL.to_vec();
    methods.retain(|method| args.method.is_empty() || args.method.contains(method));
    let compare = Compare { methods };
    let mut source = Source::new(&args.boards.arguments, context)?;
    source.most_cases = 1;
    let mut printed = Printed::default();
    for results in drive(&compare, source, context, out)?.states {
        results.print_means(compare.methods.len(), &mut printed);
    }
    out.print(&mut printed)
}

impl Command for Compare {
    type State = Results;

    /// A board's answer is a result for each method, and one method's timeout spares the others.
    fn answer(
        &self,
        case: &Case,
        results: &mut Results,
        out: &mut Printed,
    ) -> Result<(), NoAnswer> {
        let context = case.context();
        let board = case.board();
        let goal = case.solver().goal();
        self.check_fit(board.size())?;
        if !case.rules().is_plain() {
            return Err(NoAnswer::Invalid(
                "the classic methods take no alike tiles, `?` or multi-tile moves".into(),
            ));
        }
        let timeout = context.timeout(case.rules()).unwrap_or(Duration::MAX);
        for &method in &self.methods {
            let outcome = match method {
                Method::Idastar => idastar_while_read(board, goal, timeout)?,
                _ => results.ladder.solve(method, &board, &goal),
            };
            match outcome {
                Ok(outcome) if context.is_json() => print_json(case, method, &outcome, out),
                Ok(outcome) => results.add(method, &outcome),
                Err(slidebase_classic::Error::Timeout { lower_bound, .. }) => {
                    let timeout =
                        format!("timed out; the board needs at least {lower_bound} moves");
                    match context.is_json() {
                        true => case.print_unfinished(
                            "timeout",
                            Known { lower_bound: Some(lower_bound), ..Known::default() },
                            out,
                        ),
                        false => out.line("timeout"),
                    }
                    out.complain(format!(
                        "{}: {}",
                        case.place,
                        context.timed_out(case.rules(), &timeout)
                    ));
                }
                Err(error) => return Err(NoAnswer::Fatal(error.into())),
            }
        }
        Ok(())
    }

    fn is_timed(&self) -> bool {
        true
    }
}

/// IDA* can take hours, and the classic methods cannot be told to stop. So it runs on a thread of its
/// own, which ends with the program once nobody reads stdout.
fn idastar_while_read(
    board: Board,
    goal: Board,
    timeout: Duration,
) -> Result<Result<Outcome, slidebase_classic::Error>> {
    let (sender, receiver) = mpsc::channel();
    let mut ladder = Ladder::new().with_timeout(timeout);
    thread::Builder::new().spawn(move || {
        let _ = sender.send(ladder.solve(Method::Idastar, &board, &goal));
    })?;
    while !is_abandoned() {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => {}
            outcome => return Ok(outcome?),
        }
    }
    Err(io::Error::from(io::ErrorKind::BrokenPipe).into())
}

impl Compare {
    fn check_fit(&self, size: Size) -> Result<()> {
        let names = |methods: &[Method], fit: bool| {
            let chosen = methods.iter().filter(|method| method.fits(size) == fit);
            Vec::from_iter(chosen.map(|method| method.name()))
        };
        let refused = names(&self.methods, false);
        let fitting = names(Method::ALL, true);
        ensure!(
            !fitting.is_empty(),
            "{size} is too large for the classic methods, which take at most 16 cells"
        );
        ensure!(
            refused.is_empty(),
            "{size} is too large for {}; it suits --method {}",
            refused.join(", "),
            fitting.join(",")
        );
        Ok(())
    }
}

fn print_json(case: &Case, method: Method, outcome: &Outcome, out: &mut Printed) {
    case.print_json(out, |object| {
        object.with("method", method.name());
        object.with("length", outcome.moves.as_ref().map(|moves| moves.len()));
        object.with("expanded", outcome.expanded);
        object.with("peak_states", outcome.peak_states);
        object.with("seconds", outcome.time.as_secs_f64());
        if let Some(building) = outcome.building {
            object.with("build_expanded", building.expanded);
            object.with("build_seconds", building.time.as_secs_f64());
        }
    });
}

impl Results {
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

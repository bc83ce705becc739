//! `query audit`.

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use anyhow::{Result, anyhow, ensure};
use slidebase::raw::{Audit, AuditReport, Estimated, Field, Labels};

use crate::{
    query::{
        advice::described,
        case::{Case, Command, NoAnswer},
        context::Context,
        driver::drive,
        json,
        options::BoardArguments,
        output::{Output, Printed},
        source::Source,
    },
    report::{counted, with_commas},
};

pub const HELP: &str = "\
Example:
  query random --depth 0-31 --distinct --count 181440 --spelling packed > boards.txt
  ./my-heuristic < boards.txt > estimates.txt
  query audit --input boards.txt --answers estimates.txt

The exit status is 1 where an estimate exceeds the distance.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArguments,

    /// A file with one estimate a line; `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "answer_field")]
    answers: Option<PathBuf>,

    /// The field of each JSON record or CSV row that holds its estimate, or a path
    #[arg(long, value_name = "NAME", default_value = "estimate")]
    answer_field: String,
}

struct Auditor<'a> {
    answer_field: &'a str,
    /// For the goal of the first board.
    audit: Mutex<Option<Audit>>,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let source = Source::new(&args.boards.arguments, context)?
        .with_answers(args.answers.as_deref(), context)?;
    let auditor = Auditor { answer_field: &args.answer_field, audit: Mutex::new(None) };
    let answered = drive(&auditor, source, context, out)?;
    ensure!(answered.cases > 0, "there were no boards, so nothing was audited");
    let audit = auditor.audit.into_inner().unwrap_or_else(PoisonError::into_inner);
    let audit = audit.unwrap_or_else(|| Audit::new(context.rules.clone()));
    let report = audit.report();
    let mut printed = Printed::default();
    if report.overestimates > 0 {
        printed.reject();
    }
    if context.is_json() {
        print_json(&audit, &report, context, &mut printed);
    } else if report.all.boards > 0 {
        describe(&report, &audit.rules().labels(), &mut printed);
    }
    out.print(&mut printed)?;
    ensure!(
        report.all.boards > 0,
        "no board had a distance and an estimate, so nothing was audited"
    );
    Ok(())
}

impl Command for Auditor<'_> {
    type State = ();

    fn answer(&self, case: &Case, (): &mut (), _: &mut Printed) -> Result<(), NoAnswer> {
        let board = case.board();
        let rules = case.rules();
        let distance = case.solver().distance(&board);
        let mut audit = self.audit.lock().unwrap_or_else(PoisonError::into_inner);
        let audit = audit.get_or_insert_with(|| Audit::new(rules.clone()));
        if audit.rules() != rules {
            return Err(anyhow!(
                "an audit is for one goal and metric, and the input has {} and {}",
                described(audit.rules()),
                described(rules)
            )
            .into());
        }
        // No estimate is too high for a board that has no solution.
        if let Some(distance) = distance? {
            audit.add(&board, distance, self.estimate(case).map_err(NoAnswer::Invalid)?)?;
        }
        Ok(())
    }

    /// There is one report, so a bad case has no place on stdout.
    fn placeholder(&self, _: u64, _: &str) -> Option<String> {
        Some(String::new())
    }

    fn passes_fields_on(&self) -> bool {
        false
    }
}

impl Auditor<'_> {
    fn estimate(&self, case: &Case) -> Result<f64, String> {
        let name = self.answer_field;
        let text = match case.answer_line {
            Some(line) => line?.into(),
            None => Field::find(case.fields, name)
                .ok_or_else(|| format!("no estimate; give --answers, or records with `{name}`"))?,
        };
        let estimate = text.trim().parse().ok().filter(|estimate: &f64| !estimate.is_nan());
        estimate.ok_or_else(|| format!("the estimate `{text:.24}` is not a number, as in 4 or 4.5"))
    }
}

fn print_json(audit: &Audit, report: &AuditReport, context: &Context, out: &mut Printed) {
    let rules = context.rules_json(audit.rules(), &audit.rules().labels());
    let counterexample = report.counterexample.as_ref().map(|seen| seen.board.tiles());
    let pair = report.inconsistent_pair.as_ref().map(|[a, b]| [a.board.tiles(), b.board.tiles()]);
    let numbers = |tiles| rules.numbers(tiles);
    json::line(&mut out.text, &[], |object| {
        object.with_rules(&rules);
        object.with("boards", report.all.boards);
        object.with("complete", report.complete);
        object.with("admissible", report.overestimates == 0);
        object.with("overestimates", report.overestimates);
        object.with("counterexample", counterexample.map(numbers));
        object.with("consistent", pair.is_none());
        object.with("inconsistent_pair", pair.map(|pair| pair.map(numbers)));
        object.with("mean_estimate", report.all.estimate);
        object.with("mean_distance", report.all.distance);
    });
}

fn describe(report: &AuditReport, labels: &Labels, out: &mut Printed) {
    let draw = |seen: &Estimated, out: &mut Printed| {
        out.line(format_args!("\n  estimate {}, distance {}", seen.estimate, seen.distance));
        for row in seen.board.rows() {
            let cell = |&tile: &u8| {
                if tile == 0 { "   .".into() } else { format!("{:>4}", labels.of(tile)) }
            };
            out.line(row.iter().map(cell).collect::<String>());
        }
    };
    let boards = counted(report.all.boards, "board");
    let scope = match report.complete {
        true => format!("on all {boards} that are solvable, which is a proof"),
        false => format!("on the {boards} seen, which is no proof: there are others"),
    };
    match &report.counterexample {
        None => out.line(format_args!("admissible {scope}")),
        Some(seen) => {
            out.line(format_args!(
                "not admissible: it overestimates {} of {boards}. The nearest to the goal:",
                with_commas(report.overestimates)
            ));
            draw(seen, out);
            out.line("");
        }
    }
    match &report.inconsistent_pair {
        None => out.line(format_args!("consistent {scope}")),
        Some(pair) => {
            out.line("not consistent: these neighbours' estimates differ by more than 1.");
            for seen in pair {
                draw(seen, out);
            }
        }
    }
    out.line(format_args!(
        "\n{:>8}{:>10}{:>15}{:>11}",
        "distance", "boards", "mean estimate", "Manhattan"
    ));
    let rows = report.by_distance.iter().map(|means| (means.distance.to_string(), means));
    for (label, means) in rows.chain([(format!("{:.2}", report.all.distance), &report.all)]) {
        out.line(format_args!(
            "{label:>8}{:>10}{:>15.2}{:>11.2}",
            with_commas(means.boards),
            means.estimate,
            means.manhattan
        ));
    }
}

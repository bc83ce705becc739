//! `query audit`.

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use anyhow::{Result, ensure};
use slidebase::{Audit, AuditReport, Estimated, Field};

use crate::{
    query::{
        context::Context,
        feed::Feed,
        json::Object,
        options::Boards,
        output::{Output, Printed},
        pipeline::{Cases, Pipeline},
    },
    report::{counted, note, with_commas},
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
    boards: Boards,

    /// A file with one estimate a line; `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "answer_field")]
    answers: Option<PathBuf>,

    /// The field of each JSON record or CSV row that holds its estimate
    #[arg(long, value_name = "NAME", default_value = "estimate")]
    answer_field: String,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let mut feed =
        Feed::new(&args.boards.arguments, context)?.with_answers(args.answers.as_deref())?;
    let audit = Mutex::new(None);
    // There is one report, so a bad case has no place on stdout.
    let pipeline = Pipeline { failure: Some(&|_, _, _| {}), is_serial: false, context };
    pipeline
        .run(&mut feed, out, |cases, distances, out| add(args, cases, distances, &audit, out))?;
    let audit = audit
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .unwrap_or_else(|| Audit::new(&context.goal));
    let (report, mut printed) = (audit.report(), Printed::default());
    if report.all.boards == 0 {
        note("query: warning: there were no solvable boards, so nothing was audited");
    }
    if report.overestimates > 0 {
        printed.reject();
    }
    if context.is_json() {
        let (pair, tiles) =
            (report.inconsistent_pair, |seen: Estimated| seen.board.tiles().to_vec());
        let mut object = Object::new(&mut printed.text);
        object
            .with_goal(&audit.goal())
            .with("boards", report.all.boards)
            .with("complete", report.complete);
        object
            .with("admissible", report.overestimates == 0)
            .with("overestimates", report.overestimates);
        object.with("counterexample", report.counterexample.map(tiles));
        object
            .with("consistent", pair.is_none())
            .with("inconsistent_pair", pair.map(|pair| pair.map(tiles)));
        object
            .with("mean_estimate", report.all.estimate)
            .with("mean_distance", report.all.distance)
            .end(&[]);
    } else if report.all.boards > 0 {
        describe(&report, &mut printed);
    }
    out.print(&mut printed)
}

fn add(
    args: &Args,
    cases: &Cases,
    distances: &mut Vec<Option<u32>>,
    audit: &Mutex<Option<Audit>>,
    out: &mut Printed,
) -> Result<()> {
    let goal = cases.solver.goal();
    cases.solver.distances(cases.puzzles.boards(), distances)?;
    let mut audit = audit.lock().unwrap_or_else(PoisonError::into_inner);
    let audit = audit.get_or_insert_with(|| Audit::new(&goal));
    ensure!(
        audit.goal() == goal,
        "an audit is for one goal, and the input has {} and {goal}",
        audit.goal()
    );
    for (index, (board, &distance)) in cases.puzzles.boards().iter().zip(&*distances).enumerate() {
        // No estimate is too high for a board that has no solution.
        let Some(distance) = distance else { continue };
        let field = cases
            .puzzles
            .fields(index)
            .iter()
            .find(|field| field.is_named(&args.answer_field))
            .map(Field::as_text);
        match cases
            .answer(index)
            .or(field.as_deref().map(Ok))
            .map(|text| text.map(|text| (text, text.trim().parse::<f64>())))
        {
            Some(Ok((_, Ok(estimate)))) if !estimate.is_nan() => {
                audit.add(&board, distance, estimate)?
            }
            Some(Ok((text, _))) => cases.invalid(
                index,
                &format!("the estimate `{text:.24}` is not a number, as in 4 or 4.5"),
                out,
            ),
            Some(Err(cause)) => cases.invalid(index, cause, out),
            None => cases.invalid(
                index,
                &format!("no estimate; give --answers, or records with `{}`", args.answer_field),
                out,
            ),
        }
    }
    Ok(())
}

fn describe(report: &AuditReport, out: &mut Printed) {
    let draw = |seen: &Estimated, out: &mut Printed| {
        out.line(format_args!("\n  estimate {}, distance {}", seen.estimate, seen.distance));
        for row in seen.board.rows() {
            let cell = |&tile: &u8| if tile == 0 { "   .".into() } else { format!("{tile:>4}") };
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
            pair.iter().for_each(|seen| draw(seen, out));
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

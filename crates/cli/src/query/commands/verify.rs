//! `query verify`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use slidebase::raw::Limits;

use crate::{
    progress::Progress,
    query::{
        advice::Damage,
        context::Context,
        json,
        options::{Format, Options},
        output::{Output, Printed},
    },
    report::{goal_text, printable},
};

pub fn run(file: Option<PathBuf>, mut options: Options, out: &mut Output) -> Result<()> {
    ensure!(
        options.input.is_empty(),
        "`verify` reads no boards; give the table as `query verify FILE`, without --input"
    );
    ensure!(
        file.is_none() || options.table.is_none() || file == options.table,
        "`verify` checks one table; give FILE or --table, not both"
    );
    options.table = file.or(options.table);
    let is_json = options.format == Format::Json;
    let mut printed = Printed::default();
    let Err(error) = verify(options, &mut printed) else { return out.print(&mut printed) };
    if is_json {
        json::line(&mut printed.text, &[], |object| {
            object.with("ok", false).with("error", error.to_string());
        });
    }
    // Bad entries under a sound trailer are a finding; anything else is a failure.
    if !error.is::<Damage>() {
        return out.print(&mut printed).and(Err(error));
    }
    printed.reject();
    printed.note(format!("query: {error}"));
    out.print(&mut printed)
}

fn verify(options: Options, out: &mut Printed) -> Result<()> {
    let context = Context::new(options)?;
    let held = context.table()?;
    let progress = Progress::start();
    let show = |share| progress.show_share("verifying", share);
    let mut limits = Limits::default();
    limits.threads = context.options.threads;
    limits.build_progress = Some(&show);
    held.table.verify(limits).map_err(|error| context.explain(error, &context.rules))?;
    let rules = held.table.rules();
    let origin = held.origin.to_string();
    if context.is_json() {
        let described = context.rules_json(&rules, &rules.labels());
        json::line(&mut out.text, &[], |object| {
            object.with_rules(&described).with("source", &origin).with("ok", true);
        });
    } else {
        out.line(format_args!(
            "ok: {} for the goal {}, {}",
            held.table,
            goal_text(&rules),
            printable(&origin)
        ));
    }
    Ok(())
}

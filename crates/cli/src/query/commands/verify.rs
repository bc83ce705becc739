//! `query verify`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use slidebase::{Board, BuildOptions, Error, Goal};

use crate::{
    progress::Progress,
    query::{
        args::{Format, Options},
        context::Context,
        json::Object,
        output::Output,
        tables::{Loaded, Unusable},
    },
    report::{Status, printable},
};

pub fn run(file: Option<PathBuf>, mut options: Options, out: &mut Output) -> Result<()> {
    options.table = file.or(options.table);
    let is_json = options.format == Format::Json;
    let error = match verify(options) {
        Ok((loaded, goal)) if is_json => {
            let object =
                Object::default().with_goal(&goal).with("source", loaded.origin.to_string());
            return Ok(object.with("ok", true).print(&[], out)?);
        }
        Ok((loaded, goal)) => {
            let origin = printable(&loaded.origin.to_string());
            return Ok(writeln!(
                out,
                "ok: {} for the goal {}, {origin}",
                loaded.kind(),
                Goal::of(&goal)
            )?);
        }
        Err(error) => error,
    };
    if is_json {
        Object::default().with("ok", false).with("error", error.to_string()).print(&[], out)?;
    }
    // Bad entries under a sound trailer are a finding; anything else is a failure.
    if !matches!(error.downcast_ref(), Some(Unusable { error: Error::Damaged { .. }, .. })) {
        return Err(error);
    }
    out.raise(Status::Rejected);
    Ok(out.note(format_args!("query: {error}"))?)
}

fn verify(options: Options) -> Result<(&'static Loaded, Board)> {
    let context = Context::new(options)?;
    let loaded = context.tables.serving(&context.default_goal()?)?;
    let progress = Progress::start();
    let show = |share| progress.show_share("verifying", share);
    let mut options = BuildOptions::default();
    options.threads = context.options.threads;
    options.progress = Some(&show);
    loaded.table.verify(&options).map_err(|error| Loaded::explain(Some(loaded), error))?;
    Ok((loaded, loaded.table.goal()))
}

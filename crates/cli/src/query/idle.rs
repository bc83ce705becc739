//! Every subcommand takes every shared option. Those that do nothing there are left out of its help,
//! and get a warning.

use clap::{Arg, ArgMatches, Command, parser::ValueSource};

use super::options::Format;
use crate::report::note;

const READING: &str = "scramble from_solution pairs strict header encoding board_field goal_field";

/// The options that a subcommand passes over.
fn idle_on(name: &str) -> impl Iterator<Item = &'static str> {
    let lists: &[&str] = match name {
        "check" => &["order"],
        "audit" => &["order moves fast effort counters"],
        "random" => &[READING, "input order effort counters"],
        "stats" | "verify" => &[READING, "order moves timeout fast effort counters"],
        "compare" => &["order moves threads fast effort counters"],
        "judge" => &["strict header board_field goal_field fast effort counters"],
        "completions" => &[
            READING,
            "input blank size goal metric table format moves order threads timeout fast effort counters",
        ],
        _ => &[],
    };
    lists.iter().flat_map(|list| list.split(' '))
}

/// The options that a subcommand refuses, with its own reason.
fn refused_on(name: &str) -> &'static [&'static str] {
    match name {
        "hint" | "all" => &["fast", "effort"],
        "compare" => &["metric"],
        // A report on the usual table would pass for one on the file.
        "stats" | "verify" => &["input"],
        "judge" => &["metric", "format", "moves", "pairs", "scramble", "from_solution", "size"],
        _ => &[],
    }
}

/// Gives each subcommand its copy of the shared options, hidden where they are of no use there.
pub fn share_options(command: Command) -> Command {
    let shared =
        Vec::from_iter(command.get_arguments().filter(|arg| !arg.is_positional()).cloned());
    command.mut_subcommands(|subcommand| {
        let name = subcommand.get_name();
        let refused = refused_on(name).iter().copied().chain(["resume"]);
        let unused = Vec::from_iter(idle_on(name).chain(refused));
        let is_unused = |option: &Arg| unused.contains(&option.get_id().as_str());
        // clap itself copies the global options that a subcommand lacks.
        let own = shared.iter().filter(|option| is_unused(option) || !option.is_global_set());
        subcommand.args(own.map(|option| option.clone().hide(is_unused(option))))
    })
}

pub fn warn(outer: &ArgMatches) {
    let (name, matches) = outer.subcommand().unwrap_or(("query", outer));
    let is_given = |id: &str| {
        [outer, matches].iter().any(|side| {
            side.ids().any(|given| given == id)
                && side.value_source(id) == Some(ValueSource::CommandLine)
        })
    };
    let warn = |id: &str, reason: &str| {
        if is_given(id) {
            note(format_args!("query: warning: --{} has no effect {reason}", id.replace('_', "-")));
        }
    };
    for id in idle_on(name) {
        warn(id, &format!("on `{name}`"));
    }
    match (name, matches.get_one("format")) {
        ("query" | "hint", Some(Format::Length)) => {
            if !is_given("resume") {
                warn("order", "beside --format length");
            }
            if !is_given("scramble") && !is_given("from_solution") {
                warn("moves", "beside --format length");
            }
        }
        (_, Some(Format::Length)) if name != "judge" => {
            warn("format", &format!("on `{name}`, which prints text or JSON"));
        }
        ("random", Some(Format::Json)) => warn("spelling", "beside --format json"),
        _ => {}
    }
    if matches.get_one("format") != Some(&Format::Json) && idle_on(name).all(|id| id != "counters")
    {
        warn("counters", "without --format json");
    }
    if name == "random" && !is_given("prompt") {
        warn("moves", "on `random` without --prompt");
    }
    if is_given("pairs") && name != "judge" && idle_on(name).all(|id| id != "pairs") {
        warn("goal", "on the pairs' own goals");
    }
}

//! What `--resume` makes of a record that an earlier run wrote.

use slidebase::{Moves, Notation, Order, raw::Field};

use super::{
    case::{Case, Known},
    options::Format,
    output::Printed,
    recorded::earlier_refusal,
};
use crate::command_line::call;

/// The keys that a stopped search adds. The next run's answer takes their place.
const OF_A_STOP: [&str; 6] = ["length", "error", "lower_bound", "upper_bound", "best", "resume"];
/// The keys of an answer from `--fast`, which is no answer here unless it was proved.
const OF_FAST: [&str; 5] = ["length", "moves", "written", "lower_bound", "shortest"];
const COUNTERS: [&str; 3] = ["estimate", "nodes", "seconds"];

/// How far an earlier run came with a record.
pub enum Earlier {
    /// It has its answer: these moves, or none where it is unsolvable.
    Finished(Option<Moves>),
    /// It has no proof yet. `fields` are the user's own. There is no token where no search had begun.
    Stopped { token: Option<String>, fields: Vec<Field> },
    /// It is any other board or record, and is solved from the start.
    Untried,
}

impl Earlier {
    pub fn of(case: &Case) -> Self {
        let json = |name| case.fields.iter().find(|field| field.name() == name).map(Field::json);
        let token = token_in(case.fields);
        let stopped = |ours: &[&str]| {
            let is_counted = COUNTERS.iter().all(|&name| json(name).is_some());
            let is_ours = |name| ours.contains(&name) || is_counted && COUNTERS.contains(&name);
            let fields =
                case.fields.iter().filter(|field| !is_ours(field.name())).cloned().collect();
            Self::Stopped { token: token.clone(), fields }
        };
        // A run with the wrong order has refused it, and has moved its `error` to `error.1`.
        if earlier_refusal(case.fields).is_some() {
            return stopped(&[&OF_A_STOP[..], &["line", "error.1"]].concat());
        }
        let is_stopped = matches!(json("error"), Some("\"timeout\"" | "\"interrupted\""));
        if is_stopped || token.is_some() && json("moves").is_none() {
            return stopped(&OF_A_STOP);
        }
        // Only `query`'s own records vouch for a length.
        if json("size").is_none() || json("goal").is_none() {
            return Self::Untried;
        }
        match (json("solvable"), json("shortest")) {
            (Some("false"), _) if !case.solver().is_solvable(&case.board()) => Self::Finished(None),
            (Some("true"), Some("false")) => stopped(&OF_FAST),
            (Some("true"), _) => {
                recorded_solution(case).map_or(Self::Untried, |moves| Self::Finished(Some(moves)))
            }
            _ => Self::Untried,
        }
    }
}

/// The note that keeps a long search's work where the output is not JSON, and so has no token.
pub fn way_to_resume(case: &Case, word: &str, known: Known) -> String {
    let is_for_length = case.context().options.format == Format::Length && case.resume.is_none();
    let order = if is_for_length { Order::ANY } else { case.context().order() };
    let mut record = Printed::default();
    case.print_unfinished(word, known, &mut record);
    let record = String::from_utf8_lossy(record.text.trim_ascii_end());
    format!(
        "{}: to go on, give `{}query --resume --order {order}` this line: {record}",
        case.place,
        call().prefix
    )
}

pub fn token_in(fields: &[Field]) -> Option<String> {
    Field::find(fields, "resume")
        .filter(|token| !token.is_empty() && token != "null")
        .map(String::from)
}

/// The record's `moves`, where they solve its board and have its `length`. Where a table has
/// the distance, they must have that too.
fn recorded_solution(case: &Case) -> Option<Moves> {
    let (board, rules) = (case.board(), case.rules());
    let moves = Notation::Blank.read(&board, &Field::find(case.fields, "moves")?).ok()?;
    let length: u32 = Field::find(case.fields, "length")?.parse().ok()?;
    let solves = rules.play(&board, &moves).is_ok_and(|end| rules.is_met(&end));
    let may_be_shortest =
        case.context().needs_search(rules) || case.solver().distance(&board).ok()? == Some(length);
    (solves && may_be_shortest && rules.metric().length(moves.iter().copied()) == length)
        .then_some(moves)
}

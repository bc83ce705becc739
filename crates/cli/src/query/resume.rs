//! What `--resume` makes of a record that an earlier run wrote.

use slidebase::{Moves, Notation, raw::Field};

use super::case::Case;

/// The keys that a stopped search adds. The next run's answer takes their place.
const OF_A_STOP: [&str; 6] = ["length", "error", "lower_bound", "upper_bound", "best", "resume"];
const COUNTERS: [&str; 3] = ["estimate", "nodes", "seconds"];

/// How far an earlier run came with a record.
pub enum Earlier {
    /// It has its answer: these moves, or none where it is unsolvable.
    Finished(Option<Moves>),
    /// Its search was stopped. `fields` are the user's own. There is no token where it had not begun.
    Stopped { token: Option<String>, fields: Vec<Field> },
    /// It is any other board or record, and is solved from the start.
    Untried,
}

impl Earlier {
    pub fn of(case: &Case) -> Self {
        let json = |name| case.fields.iter().find(|field| field.name() == name).map(Field::json);
        let token =
            Field::find(case.fields, "resume").filter(|token| !token.is_empty() && token != "null");
        let is_stopped = matches!(json("error"), Some("\"timeout\"" | "\"interrupted\""));
        if is_stopped || token.is_some() && json("moves").is_none() {
            let is_counted = COUNTERS.iter().all(|&name| json(name).is_some());
            let is_own = |field: &&Field| {
                !(OF_A_STOP.contains(&field.name())
                    || is_counted && COUNTERS.contains(&field.name()))
            };
            let fields = case.fields.iter().filter(is_own).cloned().collect();
            return Self::Stopped { token: token.map(String::from), fields };
        }
        match json("solvable") {
            Some("false") if !case.solver().is_solvable(&case.board()) => Self::Finished(None),
            // A solution from `--fast` is no answer unless it was proved.
            Some("true") if json("shortest") != Some("false") => {
                recorded_solution(case).map_or(Self::Untried, |moves| Self::Finished(Some(moves)))
            }
            _ => Self::Untried,
        }
    }
}

/// The record's `moves`, where they solve its board and have its `length`.
fn recorded_solution(case: &Case) -> Option<Moves> {
    let (board, rules) = (case.board(), case.rules());
    let moves = Notation::Blank.read(&board, &Field::find(case.fields, "moves")?).ok()?;
    let length: u32 = Field::find(case.fields, "length")?.parse().ok()?;
    let solves = rules.play(&board, &moves).is_ok_and(|end| rules.is_met(&end));
    (solves && rules.metric().length(moves.iter().copied()) == length).then_some(moves)
}

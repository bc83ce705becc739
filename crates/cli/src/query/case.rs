//! What a subcommand is given, and what it must do with it.

use std::{
    cell::{Cell, OnceCell},
    fmt,
    time::Instant,
};

use slidebase::{
    Board, Boards, Move, Rules, Solver,
    raw::{Best, Counters, Field, Labelled, Labels},
};

use super::{
    context::Context,
    json::{self, Object, RulesJson},
    options::Format,
    output::Printed,
};

/// One board to answer.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// The board, as a batch of one. A `Board` is large, and the bulk path seldom needs one.
    pub one: Boards<'a>,
    /// All of its fields, where it is a record.
    pub fields: &'a [Field],
    /// Its line of `--answers`, or why that cannot be read.
    pub answer_line: Option<Result<&'a str, &'a str>>,
    /// Under `--resume`, the token from which its search goes on.
    pub resume: Option<&'a str>,
    pub place: Place<'a>,
    /// The number of cases before this one.
    pub number: u64,
    pub shared: &'a Shared<'a>,
}

/// Where a case stands, for messages.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// `None` for the arguments, which count as its lines.
    pub file: Option<&'a str>,
    pub line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file {
            Some(file) => write!(f, "{file}:{}", self.line),
            None => write!(f, "argument {}", self.line),
        }
    }
}

/// What cases with the same rules have in common.
pub struct Shared<'a> {
    pub context: &'a Context,
    pub solver: &'a Solver<'a>,
    pub labels: &'a Labels,
    /// Only under `--counters`.
    pub meter: Option<Meter<'a>>,
    pub rules_json: OnceCell<RulesJson>,
}

/// What `--counters` reports of the case that is being answered.
pub struct Meter<'a> {
    counters: &'a Counters,
    started: Cell<Instant>,
}

impl<'a> Meter<'a> {
    pub fn new(counters: &'a Counters) -> Self {
        Self { counters, started: Cell::new(Instant::now()) }
    }

    pub fn restart(&self) {
        self.counters.reset();
        self.started.set(Instant::now());
    }
}

impl<'a> Case<'a> {
    #[inline]
    pub fn board(&self) -> Board {
        self.one.board(0)
    }

    pub fn tiles(&self) -> &'a [u8] {
        self.one.all_tiles()
    }

    pub fn context(&self) -> &'a Context {
        self.shared.context
    }

    pub fn solver(&self) -> &'a Solver<'a> {
        self.shared.solver
    }

    pub fn rules(&self) -> &'a Rules {
        self.shared.solver.rules()
    }

    pub fn labels(&self) -> &'a Labels {
        self.shared.labels
    }

    /// `--moves`, in the board's own numbers.
    pub fn notation(&self) -> Labelled<'a> {
        self.context().notation.with_labels(self.labels())
    }

    pub fn rules_json(&self) -> &'a RulesJson {
        let new = || self.context().rules_json(self.rules(), self.labels());
        self.shared.rules_json.get_or_init(new)
    }

    /// Prints its solution, or under `--format length` the length. `None` is an unsolvable board.
    pub fn print_line(
        &self,
        moves: Option<impl ExactSizeIterator<Item = Move>>,
        out: &mut Printed,
    ) {
        if self.context().options.format == Format::Length {
            return out.length_line(moves.map(|moves| self.rules().metric().length(moves).into()));
        }
        match moves {
            Some(moves) => self.notation().append(&self.board(), moves, &mut out.text),
            None => out.put("unsolvable"),
        }
        out.end_line();
    }

    /// Prints its JSON object: the keys that every answer has, those of `fill`, and its own fields.
    pub fn print_json(&self, out: &mut Printed, fill: impl FnOnce(&mut Object)) {
        json::line(&mut out.text, self.fields, |object| {
            object.with_board(self.tiles(), self.rules_json());
            if let Some(Meter { counters, started }) = &self.shared.meter {
                object.with("estimate", counters.estimate()).with("nodes", counters.nodes());
                object.with("seconds", started.get().elapsed().as_secs_f64());
            }
            fill(object);
        });
    }

    /// Its JSON object, where its search ended early for the reason that `word` names.
    pub fn print_unfinished(&self, word: &str, known: Known, out: &mut Printed) {
        let is_solvable = self.solver().is_solvable(&self.board());
        self.print_json(out, |object| {
            object.with_unfinished(is_solvable, word, known.lower_bound, known.best);
            if let Some(token) = known.resume {
                object.with("resume", token);
            }
        });
    }
}

/// What a search that ended early knew. One that had not begun knew nothing.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub lower_bound: Option<u32>,
    pub best: Option<&'a Best>,
    pub resume: Option<&'a str>,
}

/// A subcommand that takes boards. It only answers; the driver sees to all else.
pub trait Command: Sync {
    /// What one thread keeps from case to case.
    type State: Default + Send;

    /// Prints a case's answer. After an error, the driver takes back whatever was printed.
    fn answer(
        &self,
        case: &Case,
        state: &mut Self::State,
        out: &mut Printed,
    ) -> Result<(), NoAnswer>;

    /// The bulk path: answers all of these boards with one question to the solver, or else none.
    /// `cases` are the same boards, for output that needs more than the result.
    fn answer_in_bulk<'a>(
        &self,
        _shared: &Shared,
        _boards: Boards,
        _cases: impl Iterator<Item = Case<'a>>,
        _state: &mut Self::State,
        _out: &mut Printed,
    ) -> bool {
        false
    }

    /// What stands in an answer's place, for a case with so many before it. `None` is the word on a
    /// line, or a JSON object.
    fn placeholder(&self, _number: u64, _word: &str) -> Option<String> {
        None
    }

    /// Whether its JSON has an object for each case, with the record's own fields.
    fn passes_fields_on(&self) -> bool {
        true
    }

    /// Whether `query --resume` can go on with its searches.
    fn is_resumable(&self) -> bool {
        false
    }

    /// Whether it measures time, and so must have the machine to itself.
    fn is_timed(&self) -> bool {
        false
    }
}

/// Why a case has no answer.
pub enum NoAnswer {
    /// The case is at fault, and the next may be answered.
    Invalid(String),
    /// A search ended early, or a table failed.
    Solver(Box<slidebase::Error>),
    /// The command cannot go on.
    Fatal(anyhow::Error),
}

impl From<slidebase::Error> for NoAnswer {
    fn from(error: slidebase::Error) -> Self {
        Self::Solver(Box::new(error))
    }
}

impl From<anyhow::Error> for NoAnswer {
    fn from(error: anyhow::Error) -> Self {
        Self::Fatal(error)
    }
}

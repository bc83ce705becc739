//! What a subcommand is given, and what it must do with it.

use std::{
    cell::{Cell, OnceCell},
    ops::Range,
    time::Instant,
};

use slidebase::{
    Board, Boards, Rules, Solver,
    raw::{Best, Counters, Field, Labelled, Labels, Puzzles},
};

use super::{
    context::Context,
    feed::Batch,
    json::{self, Object, RulesJson},
    output::Printed,
};

/// A subcommand that takes a stream of boards. It only answers; the driver sees to all else.
pub trait Command: Sync {
    /// What one thread keeps from case to case.
    type State: Default + Send;

    /// Prints a case's answer. After an error, the driver takes back whatever was printed.
    fn answer(
        &self,
        case: Case,
        state: &mut Self::State,
        out: &mut Printed,
    ) -> Result<(), NoAnswer>;

    /// Answers the leading cases of a run with one block question, and counts them.
    fn answer_block(&self, _: &Run, _: &mut Self::State, _: &mut Printed) -> usize {
        0
    }

    /// What stands in an answer's place, for a case with so many before it. `None` is the word on a
    /// line, or a JSON object.
    fn placeholder(&self, _number: u64, _word: &str) -> Option<String> {
        None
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

/// Cases that follow each other and share a goal, and a solver for it.
pub struct Run<'a> {
    pub context: &'a Context,
    pub solver: &'a Solver<'a>,
    pub batch: &'a Batch,
    pub puzzles: Puzzles<'a>,
    /// Which of the puzzles it has.
    pub range: Range<usize>,
    /// The number of the batch's cases that come before the puzzles.
    pub offset: usize,
    pub rules_json: &'a OnceCell<RulesJson>,
    pub meter: Option<&'a Meter<'a>>,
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

impl<'a> Run<'a> {
    pub fn boards(&self) -> Boards<'a> {
        self.puzzles.boards().slice(self.range.clone())
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        self.range.clone().map(|index| Case { run: self, index })
    }
}

/// One board to answer.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    run: &'a Run<'a>,
    index: usize,
}

impl<'a> Case<'a> {
    pub fn context(self) -> &'a Context {
        self.run.context
    }

    pub fn solver(self) -> &'a Solver<'a> {
        self.run.solver
    }

    pub fn rules(self) -> &'a Rules {
        self.run.solver.rules()
    }

    #[inline]
    pub fn board(self) -> Board {
        self.run.puzzles.boards().board(self.index)
    }

    /// The board, as a block of one.
    pub fn boards(self) -> Boards<'a> {
        self.run.puzzles.boards().slice(self.index..self.index + 1)
    }

    pub fn labels(self) -> &'a Labels {
        self.run.puzzles.labels()
    }

    /// `--moves`, in the board's own numbers.
    pub fn notation(self) -> Labelled<'a> {
        self.context().notation.with_labels(self.labels())
    }

    pub fn fields(self) -> &'a [Field] {
        self.run.puzzles.fields(self.index)
    }

    pub fn line(self) -> u64 {
        self.run.puzzles.line(self.index)
    }

    /// Where it stands, for messages.
    pub fn place(self) -> String {
        self.run.batch.place(self.line())
    }

    /// The number of cases in all of the input before this one.
    pub fn number(self) -> u64 {
        self.run.batch.first + (self.run.offset + self.index) as u64
    }

    /// Its line of `--answers`, or why that cannot be read.
    pub fn answer_line(self) -> Option<Result<&'a str, &'a str>> {
        self.run.batch.answers.get(self.run.offset + self.index)
    }

    /// Its rules, as JSON gives them.
    pub fn rules_json(self) -> &'a RulesJson {
        let new = || RulesJson::new(self.rules(), self.labels(), self.context().shows_metric());
        self.run.rules_json.get_or_init(new)
    }

    /// Prints its JSON object: the keys that every answer has, those of `fill`, and its own fields.
    pub fn print_json(self, out: &mut Printed, fill: impl FnOnce(&mut Object)) {
        json::line(&mut out.text, self.fields(), |object| {
            object.with_board(self.boards().all_tiles(), self.rules_json());
            if let Some(Meter { counters, started }) = self.run.meter {
                object.with("estimate", counters.estimate()).with("nodes", counters.nodes());
                object.with("seconds", started.get().elapsed().as_secs_f64());
            }
            fill(object);
        });
    }

    /// Its JSON object, where its search ended early for the reason that `word` names.
    pub fn print_unfinished(
        self,
        word: &str,
        lower_bound: Option<u32>,
        best: Option<&Best>,
        out: &mut Printed,
    ) {
        let is_solvable = self.solver().is_solvable(&self.board());
        self.print_json(out, |object| {
            object.with_unfinished(is_solvable, word, lower_bound, best);
        });
    }
}

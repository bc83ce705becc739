//! How replies are graded, for one board or a batch.

use pyo3::prelude::*;
use slidebase::{
    Board, Error, Grade, Solver,
    raw::{AnswerPattern, GradeOptions, Labels, Reply},
};

use crate::{
    setting::Setting,
    values::{Value, flag, invalid, parsed},
};

/// The fields of `_one.Grade`.
#[derive(IntoPyObject)]
pub struct Graded {
    verdict: &'static str,
    distance: Option<u32>,
    extra: Option<u64>,
    first_mistake: Option<u64>,
    remaining: Option<u32>,
    played: Option<String>,
    distances: Vec<Option<u32>>,
    parse_error: Option<String>,
    reason: Option<String>,
    mistakes: Vec<u64>,
}

/// `_one.Grading`, whose fields have not been checked yet.
#[derive(FromPyObject)]
pub struct Grading<'py> {
    fast: Value<'py>,
    allow_longer: Value<'py>,
    trace: Value<'py>,
    lengths: Value<'py>,
    pattern: Option<Value<'py>>,
}

pub struct Grader {
    options: GradeOptions,
    pattern: Option<AnswerPattern>,
}

impl Grader {
    pub fn new(setting: &Setting, how: Grading) -> PyResult<Self> {
        let mut options = GradeOptions::default();
        options.notation = setting.notation;
        options.fast = flag("fast", &how.fast)?;
        options.allow_longer = flag("allow_longer", &how.allow_longer)?;
        options.trace = flag("trace", &how.trace)?;
        options.lengths = flag("lengths", &how.lengths)?;
        if options.lengths && (options.fast || options.trace) {
            return Err(invalid("lengths", "it cannot be used with fast or trace"));
        }

        let pattern = how.pattern.map(|pattern| parsed("pattern", &pattern)).transpose()?;
        Ok(Self { options, pattern })
    }

    pub fn grade(
        &self,
        solver: &Solver,
        board: &Board,
        labels: &Labels,
        answer: &str,
    ) -> Result<Graded, Error> {
        let mut reply = Reply::new(answer);
        reply.labels = labels;
        reply.pattern = self.pattern.as_ref();
        let mut grade = Grade::default();
        solver.grade_reply(board, &reply, &self.options, &mut grade)?;
        let reason = solver.reason(board, &reply, &self.options, &grade, "notation");
        Ok(Graded {
            verdict: grade.verdict.name(),
            distance: grade.distance,
            extra: grade.extra,
            first_mistake: grade.first_mistake,
            remaining: grade.remaining,
            played: grade.played.map(|moves| moves.to_string()),
            distances: grade.distances,
            parse_error: grade.parse_error.map(|error| error.to_string()),
            reason,
            mistakes: grade.mistakes.iter().map(|mistake| mistake.number).collect(),
        })
    }
}

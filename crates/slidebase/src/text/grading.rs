//! Grades a reply that is text: reads it, and hands its moves to the solver.

use super::notation::{Labelled, Notation, Reply, read_length};
use crate::{
    puzzle::{Board, Slide},
    solver::{Attempt, Grade, Mistake, Rigour, Solver, Verdict},
    support::Setting,
    table::Result,
};

/// How [`Solver::grade_reply`] grades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradeOptions {
    /// What the moves mean.
    pub notation: Notation,
    /// Do not search. Without a full table, moves that reach the goal are then [`Solved`](crate::Verdict::Solved).
    pub fast: bool,
    /// After a timeout, moves that reach the goal are [`Solved`](crate::Verdict::Solved), in place of an error.
    pub allow_longer: bool,
    /// Fill [`Grade::distances`] and [`Grade::mistakes`].
    pub trace: bool,
    /// The answer is only a length; `-1` claims that the board is unsolvable.
    pub lengths: bool,
}

impl Solver<'_> {
    /// Grades a reply: moves in any spelling that [`Notation::read`] takes, or the claim `unsolvable`.
    ///
    /// # Errors
    /// See [`Solver`]. A bad answer is a verdict, not an error.
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let mut grade = Grade::default();
        let options = GradeOptions { notation, ..GradeOptions::default() };
        self.grade_reply(board, &Reply::new(answer), &options, &mut grade)?;
        Ok(grade)
    }

    /// [`grade`](Self::grade), with options and the user's names for the tiles. It fills a grade,
    /// whose memory is used again.
    ///
    /// # Errors
    /// See [`Solver`]. A timeout is one only for moves that reach the goal.
    pub fn grade_reply(
        &self,
        board: &Board,
        reply: &Reply,
        options: &GradeOptions,
        grade: &mut Grade,
    ) -> Result<()> {
        let GradeOptions { notation, fast, allow_longer, trace, lengths } = *options;
        if lengths {
            *grade = self.grade_claim(board, read_length(reply, board.size()))?;
            return Ok(());
        }
        let labelled = notation.with_labels(reply.labels);
        let play =
            |board: &mut Board, moves: &mut _| labelled.replay(reply, self.rules(), board, moves);
        self.grade_attempt(board, play, Rigour { fast, allow_longer, trace }, grade)
    }

    /// A grade in words, or `None` for one with no fault. Where another notation would help, the words
    /// name the `setting` that chooses one, such as `--moves`.
    pub fn reason(
        &self,
        board: &Board,
        reply: &Reply,
        options: &GradeOptions,
        grade: &Grade,
        setting: &str,
    ) -> Option<String> {
        if matches!(grade.verdict, Verdict::Optimal | Verdict::Solved) {
            return None;
        }
        let notation = options.notation.with_labels(reply.labels);
        let mut facts = Vec::new();
        facts.extend(grade.parse_error.as_ref().map(|error| match error.setting() {
            Some(Setting::Notation) => format!("{error} (see {setting})"),
            _ => error.to_string(),
        }));
        facts.extend(grade.extra.map(|extra| counted(extra, "extra move")));
        facts.extend(grade.mistakes.iter().map(|mistake| described(mistake, notation)));
        if let Some(first) = grade.first_mistake
            && grade.first_mistake != grade.illegal_move
            && grade.mistakes.is_empty()
        {
            facts.push(format!("move {first} first wastes distance"));
        }
        if let Some(illegal) = grade.illegal_move {
            facts.push(format!("move {illegal} {}", options.notation.illegality()));
        }
        if let (Verdict::Unfinished, Some(left)) = (grade.verdict, grade.remaining) {
            facts.push(format!("ends {} from the goal", counted(left.into(), "move")));
        }
        facts.push(match grade.distance {
            Some(distance) => format!("the shortest has {distance}"),
            None if grade.solvable => "the board is solvable".into(),
            None => "the board is unsolvable".into(),
        });
        let has_failed =
            matches!(grade.verdict, Verdict::Illegal | Verdict::Unfinished | Verdict::Unreadable);
        if has_failed
            && !options.lengths
            && let Some(other) = self.notation_that_solves(board, reply, options.notation)
        {
            facts.push(format!("it solves the board under {setting} {}", other.name()));
        }
        Some(facts.join("; "))
    }

    /// Another notation, in which a reply that fails in this one would solve the board.
    fn notation_that_solves(
        &self,
        board: &Board,
        reply: &Reply,
        tried: Notation,
    ) -> Option<Notation> {
        let solves = |notation: Notation| {
            let mut end = *board;
            let notation = notation.with_labels(reply.labels);
            let attempt = notation.replay(reply, self.rules(), &mut end, &mut Vec::new());
            matches!(attempt, Ok(Attempt::Moves)) && self.rules().is_met(&end)
        };
        let all = [Notation::Blank, Notation::Tile, Notation::Numbers];
        all.into_iter().find(|&notation| notation != tried && solves(notation))
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn described(mistake: &Mistake, notation: Labelled) -> String {
    let written = |slide: &Slide| {
        notation.write(&mistake.board, &Vec::from_iter(slide.moves())).unwrap_or_default()
    };
    let best = match &mistake.best[..] {
        [] => "the board was solved".into(),
        best => format!("{} was best", Vec::from_iter(best.iter().map(written)).join(" or ")),
    };
    format!("move {} is {}, where {best}", mistake.number, written(&mistake.played))
}

//! The words that go with a verdict.

use slidebase::{
    Grade, Notation, Verdict,
    raw::{GradeOptions, Mistake, Reply, Slide},
};

use crate::{
    query::{advice::with_option, case::Case},
    report::counted,
};

pub fn reason(case: &Case, reply: &Reply, options: &GradeOptions, grade: &Grade) -> String {
    let mut facts = Vec::new();
    facts.extend(grade.parse_error.as_ref().map(with_option));
    facts.extend(grade.extra.map(|extra| counted(extra, "extra move")));
    facts.extend(grade.mistakes.iter().map(|mistake| described(case, mistake)));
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
        facts.push(format!("ends {} from the goal", counted(left, "move")));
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
        && let Some(other) =
            case.solver().notation_that_solves(&case.board(), reply, options.notation)
    {
        let name = match other {
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
            _ => "blank",
        };
        facts.push(format!("it solves the board under --moves {name}"));
    }
    facts.join("; ")
}

fn described(case: &Case, mistake: &Mistake) -> String {
    let written = |slide: &Slide| {
        case.notation().write(&mistake.board, &Vec::from_iter(slide.moves())).unwrap_or_default()
    };
    let best = match &mistake.best[..] {
        [] => "the board was solved".into(),
        best => format!("{} was best", Vec::from_iter(best.iter().map(written)).join(" or ")),
    };
    format!("move {} is {}, where {best}", mistake.number, written(&mistake.played))
}

//! Gives a command its cases: one board directly, and anything else as a stream.

use anyhow::Result;
use slidebase::Puzzle;

use super::{
    answerer::Answerer,
    case::{Case, Command, Place},
    context::Context,
    output::{Output, Printed},
    source::Source,
    stream::{self, Answered},
};
use crate::signals;

/// Has the command answer every case of the source, in order.
pub fn drive<C: Command>(
    command: &C,
    source: Source,
    context: &Context,
    out: &mut Output,
) -> Result<Answered<C::State>> {
    let answerer = Answerer::new(command, context);
    let Some(Puzzle { board, rules, labels, .. }) = source.only_puzzle() else {
        return stream::answer_all(&answerer, source, out);
    };
    let place = Place { file: None, line: 1 };
    let mut state = C::State::default();
    let mut printed = Printed::default();
    let held_back = if answerer.needs_search(&rules) { signals::STOPPING } else { &[] };
    signals::deferring(held_back, || {
        answerer.with_solver(&rules, &labels, place, |shared| {
            let case = Case {
                one: (&board).into(),
                fields: &[],
                answer_line: None,
                resume: None,
                place,
                number: 0,
                shared,
            };
            answerer.answer(&case, &mut state, &mut printed)
        })?;
        out.print(&mut printed)
    })?;
    Ok(Answered { cases: 1, states: vec![state] })
}

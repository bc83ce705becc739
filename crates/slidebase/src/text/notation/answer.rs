//! Chooses a reply's answer among its blocks.

use super::{
    blocks::{Block, Blocks},
    english::{self, Label, MEASURES, has},
    steps::{Spelling, Step, two_answers},
    unwrap::{Fields, Part, parts, plain, without_json, without_latex},
    words::words,
};
use crate::support::ParseError;

pub(super) fn answer(text: &str, spelling: Spelling) -> Result<Block, ParseError> {
    let text = plain(text);
    let lines = without_json(&text, |fields| answering_field(&fields, spelling));
    let parts = parts(&without_latex(&lines));
    let mut reply = Blocks::new(spelling);
    for part in &parts {
        match tagged_answer(part, spelling) {
            Some(block) => reply.push(block),
            None => reply.read(&part.text),
        }
    }
    // Nothing at all, or only an empty tag, is no moves. Noise such as `???` is no answer.
    let is_empty = |text: &str| text.chars().all(|c| c.is_whitespace() || "\"'`*[]()".contains(c));
    let has_tag = parts.iter().any(|part| part.is_tagged && part.is_closed);
    if is_empty(&text) || (has_tag && parts.iter().all(|part| is_empty(&part.text))) {
        return Ok(Block::default());
    }
    let nothing = match reply.first_stray.take() {
        Some(stray) => stray.within("no answer found"),
        None => ParseError::new("no answer found"),
    };
    let mut block = chosen(reply).ok_or(nothing)?;
    block.fault.take().map_or(Ok(block), Err)
}

/// What a tag or a box holds. There is nothing in one that prose only names, or in a boxed figure.
fn tagged_answer(part: &Part, spelling: Spelling) -> Option<Block> {
    let mut inside = Blocks::new(spelling);
    inside.read(part.is_tagged.then_some(&part.text)?);
    let are_two = |pair: &[Block]| pair[0].differs(&pair[1]) && !pair[1].is_strong();
    let has_two = inside.all.windows(2).any(are_two);
    let mut block = chosen(inside).or_else(|| {
        let stray = words(&part.text).into_iter().find(|word| !Spelling::is_filler(word));
        let stray = stray.filter(|word| part.is_closed && word.number().is_none())?;
        Some(Block { fault: Some(spelling.no_move(&stray)), ..Block::default() })
    })?;
    block.fault = block.fault.or(has_two.then(two_answers));
    // A tag that never closes may have been cut off among its moves.
    block.is_doubtful |= !part.is_closed && !block.says_unsolvable;
    Some(Block { label: Some(Label::Answer), last_item: None, ..block })
}

/// A JSON object as a line of text: the best named of its fields that hold an answer.
fn answering_field(fields: &Fields, spelling: Spelling) -> String {
    let says_unsolvable = fields.get("solvable").is_some_and(|value| value == "false");
    let has_failed = fields.get("error").is_some_and(|it| !["null", "false", ""].contains(&&**it));
    let mut answers = Vec::new();
    for (name, value) in fields {
        let label = english::label(&words(name), spelling.notation.is_none());
        let mut blocks = Blocks::new(spelling);
        blocks.read(value);
        let is_other = label == Label::Vague && (blocks.has_prose || has(&words(name), MEASURES));
        let has_steps = blocks.all.iter().any(|block| !block.steps.is_empty());
        if says_unsolvable && has_steps && label >= Label::Solution && spelling.notation.is_some() {
            return format!("{name}: {value}\nor unsolvable.");
        }
        let is_filled = has_steps || (!has_failed && !blocks.all.is_empty());
        if label >= Label::Vague && !is_other && is_filled {
            answers.push((label, name, value));
        }
    }
    if says_unsolvable {
        return "solution: unsolvable".into();
    }
    let Some(&(best, name, value)) = answers.iter().max() else { return String::new() };
    let has_two = answers.iter().any(|&(label, _, other)| label == best && other != value);
    format!("{name}: {value}{}", if has_two { "\nor another." } else { "" })
}

/// The last block under a strong mark, or else the last of all.
fn chosen(Blocks { mut all, spelling, has_prose, is_cut_off, .. }: Blocks) -> Option<Block> {
    all.retain(|block| block.label != Some(Label::Aside));
    all.dedup_by(|later, first| goes_through(later, first));
    let at = all.iter().rposition(Block::is_strong).or(all.len().checked_sub(1))?;
    let mut block = all.remove(at);
    let is_one_move = block.steps.len() == 1 && spelling.notation.is_some();
    // Parts that add up to the block only told it beforehand.
    let sums_up = all.iter().flat_map(|part| &part.steps).eq(&block.steps);
    let has_rival = !sums_up && all.iter().any(|other| other.differs(&block));
    block.is_doubtful |= match block.label {
        _ if block.says_unsolvable => false,
        Some(Label::Answer) => has_rival && is_one_move,
        None => has_rival || (is_one_move && has_prose),
        // `Moves: 4` may be a count.
        Some(_) => has_rival || (is_one_move && spelling.is_numbers()),
    };
    block.is_doubtful |= has_prose && is_inventory(&block.steps, spelling);
    let is_part = |it: &Block| it.fault.is_none() && it.label != Some(Label::Choice);
    if !block.is_strong() && all.iter().all(is_part) {
        block.earlier = all.iter().flat_map(|part| part.steps.iter().copied()).collect();
    }
    let is_step = |before: &Block| {
        let is_alike = before.steps.len() == 1 && before.label == block.label;
        is_alike && before.fault.is_none() && (before.differs(&block) || !block.is_strong())
    };
    if is_one_move && all[..at].last().is_some_and(is_step) {
        block.spoil("only the last step reads as an answer");
    } else if block.label == Some(Label::Choice) {
        block.spoil("there are two answers, or the moves are only a try");
    } else if is_cut_off && !block.is_strong() {
        block.spoil("the reply is cut off before it marks an answer");
    }
    Some(block)
}

/// Whether steps only name what there is: the four directions in their pairs, or each tile once.
fn is_inventory(steps: &[Step], spelling: Spelling) -> bool {
    use Step::{Direction, Tile};
    if let [Direction(a, 1), Direction(b, 1), Direction(c, 1), Direction(d, 1)] = *steps {
        return b == a.opposite() && d == c.opposite() && c != a && c != b;
    }
    let is_new = |at: usize| matches!(steps[at], Tile(..)) && !steps[..at].contains(&steps[at]);
    steps.len() == spelling.size.cells() - 1 && (0..steps.len()).all(is_new)
}

/// Whether a later list only goes through a stated solution again, perhaps trailing off into prose.
fn goes_through(later: &Block, first: &Block) -> bool {
    let is_stated = first.label >= Some(Label::Solution) && first.fault.is_none();
    let is_list = later.last_item.is_some() && !later.is_strong() && !later.is_taken_back;
    let is_no_rival = later.label < Some(Label::Solution) || later.fault.is_some();
    is_stated && is_list && is_no_rival && first.steps.starts_with(&later.steps)
}

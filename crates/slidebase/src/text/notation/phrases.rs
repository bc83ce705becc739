//! Cuts words into phrases: sentences, lines, labels and the items of lists.

use super::{
    english::{Label, label},
    steps::{MOVES, Reading, Spelling},
    words::{ARROWS, DRAWING, Word},
};

/// What makes a phrase an item of a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Bullet,
    Number(u64),
}

pub(super) struct Phrase<'a> {
    /// There are none only in an item that was cut off.
    pub words: &'a [Word<'a>],
    pub item: Option<Item>,
    /// What parts it from the phrase before.
    pub before: &'a str,
    /// Whether it leads up to the next, as `Answer:` and "the path is" do.
    pub is_label: bool,
    /// Whether it is a step whose description was left out, as in `1. (1,0) to (0,0): U`.
    pub is_described: bool,
}

impl Phrase<'_> {
    /// What follows its last word on the same line.
    pub fn ending(&self) -> &str {
        self.words.last().and_then(|last| last.after.lines().next()).unwrap_or_default()
    }

    pub fn is_unended(&self) -> bool {
        self.words
            .last()
            .is_none_or(|last| last.after.chars().all(|c| c.is_whitespace() || c == ','))
    }

    pub fn starts_paragraph(&self) -> bool {
        self.before.matches('\n').count() > 1
    }

    /// Whether it is a numbered item that only leads up to the one move in `next`.
    fn describes(&self, next: &Phrase, spelling: Spelling) -> bool {
        let is_step = |reading: Reading| reading.steps.len() == 1 && reading.stray.is_none();
        self.is_label
            && matches!(self.item, Some(Item::Number(_)))
            && !next.before.contains('\n')
            && !self.words.iter().any(|word| spelling.is_move(word) && !word.is(&ARROWS))
            && label(self.words, false) == Label::Vague
            && is_step(spelling.read(next.words, true))
    }
}

pub(super) fn phrases<'a>(mut words: &'a [Word<'a>], spelling: Spelling) -> Vec<Phrase<'a>> {
    let mut phrases = Vec::new();
    let mut last_number = 0;
    while let Some(&Word { before, .. }) = words.first() {
        let starts_line = phrases.is_empty() || before.contains('\n');
        let follows_label = phrases.last().is_some_and(|last: &Phrase| last.is_label);
        let indent = before.rsplit('\n').next().unwrap_or(before).trim_start();
        let has_bullet = ["- ", "* ", "+ ", "•"].iter().any(|bullet| indent.starts_with(bullet));
        let mut item = (starts_line && has_bullet).then_some(Item::Bullet);
        if let Some((number, length)) = list_number(words, spelling)
            && (starts_line || number == last_number + 1 || (follows_label && number == 1))
        {
            (item, last_number) = (Some(Item::Number(number)), number);
            words = &words[length..];
        } else if words.len() > 1
            && words[0].is(&["move", "action"])
            && words[0].after.contains(':')
        {
            item = Some(Item::Bullet);
            words = &words[1..];
        }
        let next_number = (last_number > 0).then(|| last_number + 1);
        let (length, is_label) = phrase_end(words, next_number, spelling);
        let phrase =
            Phrase { words: &words[..length], item, before, is_label, is_described: false };
        match phrases.pop_if(|last| last.describes(&phrase, spelling)) {
            Some(last) => {
                phrases.push(Phrase { words: phrase.words, is_label, is_described: true, ..last })
            }
            None => phrases.push(phrase),
        }
        words = &words[length..];
    }
    phrases
}

/// The number in `1.`, `2)`, `Move 3:` or a table's `| 4 |`, and how many words that takes.
fn list_number(words: &[Word], spelling: Spelling) -> Option<(u64, usize)> {
    let is_named = words[0].is(&["move", "step"]);
    let (word, rest) = words[usize::from(is_named)..].split_first()?;
    let number = word.text.parse::<u16>().ok()?.into();
    let mark = word.after.trim_start_matches(['*', ' ']);
    let has_item = !mark.contains('\n') && !rest.is_empty();
    // In `3. 2. 5.` the numbers are tiles.
    let is_tile = |next: &Word| next.number().is_some() && next.after.starts_with(". ");
    let is_number = match mark.chars().next() {
        _ if words[0].text == "step" => true,
        Some(':') => is_named || has_item,
        Some('.' | ')') if spelling.is_numbers() => has_item && !is_named && !is_tile(&rest[0]),
        Some('.' | ')') => has_item || word.before.contains('\n'),
        Some('|') => has_item && word.before.contains('|'),
        Some('-') => has_item && !spelling.is_numbers(),
        _ => false,
    };
    is_number.then_some((number, 1 + usize::from(is_named)))
}

/// The length of the first phrase, and whether it is a label.
fn phrase_end(words: &[Word], next_number: Option<u64>, spelling: Spelling) -> (usize, bool) {
    let mut is_prose = false;
    for (length, word) in (1..).zip(words) {
        let gap = word.after;
        let has_colon = gap.contains(':') || (gap.contains('=') && !gap.contains('>'));
        let Some(next) = words.get(length) else { return (length, has_colon) };
        let ends_sentence = gap.contains(['.', '!', '?']) && gap.contains(' ');
        let number = list_number(&words[length..], spelling).map(|(number, _)| number);
        is_prose |= !Spelling::is_filler(word) && !word.is(&ARROWS) && !spelling.is_move(word);
        let is_verb = word.is(&["is", "it's", "are", "be"]);
        let leads_up = is_verb
            || (word.is(&["answer", "solution", "path", "sequence"]) && !gap.contains(','))
            || ["**", "`", " - ", "[", "$"].iter().any(|mark| gap.contains(mark));
        // "The answer is right" is no move.
        let is_praise =
            next.text == "right" && !words.get(length + 1).is_some_and(|w| spelling.is_move(w));
        let is_count = word.number().is_some() && next.is(MOVES);
        let leads_to_moves = is_prose && leads_up && spelling.is_move(next) && !is_count;
        if word.text == DRAWING || ends_sentence || gap.contains(['\n', ']']) || has_colon {
            return (length, has_colon || (is_verb && !ends_sentence));
        } else if leads_to_moves && !(is_praise && gap == " ") {
            return (length, true);
        } else if next.text == DRAWING || (number.is_some() && number == next_number) {
            return (length, false);
        }
    }
    (0, false)
}

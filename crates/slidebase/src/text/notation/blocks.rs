//! Joins phrases into blocks of moves, and notes what the prose around says of each.

use super::{
    english::{self, CORNERS, Label, PAUSES, SEQUELS, has, retracts, says_solvable},
    phrases::{Item, Phrase, phrases},
    steps::{DIRECTIONS, Reading, Spelling, Step, two_answers},
    words::{ARROWS, DRAWING, Word, without_asides, words},
};
use crate::support::ParseError;

const CUT_OFF: &str = "the answer is cut off";

/// Moves that belong together, or the claim that there are none.
#[derive(Default)]
pub(super) struct Block {
    pub steps: Vec<Step>,
    pub says_unsolvable: bool,
    pub label: Option<Label>,
    /// Why it cannot be read.
    pub fault: Option<ParseError>,
    /// Whether it may be only a part of the answer, or moves of another kind.
    pub is_doubtful: bool,
    /// The steps of the blocks before it, which may be the other parts.
    pub earlier: Vec<Step>,
    pub is_taken_back: bool,
    pub last_item: Option<Item>,
    /// A number that stands alone at its start, and how many tiles that was read as.
    pub lead: Option<(u64, usize)>,
}

impl Block {
    pub fn spoil(&mut self, cause: &str) {
        self.fault.get_or_insert_with(|| ParseError::new(cause));
    }

    pub fn differs(&self, other: &Self) -> bool {
        (&self.steps, self.says_unsolvable) != (&other.steps, other.says_unsolvable)
    }

    pub fn is_strong(&self) -> bool {
        self.label == Some(Label::Answer)
    }

    /// The tiles after the first number, where that may be their count.
    pub fn uncounted(&self) -> Option<&[Step]> {
        let (count, length) = self.lead?;
        Some(&self.steps[length..]).filter(|rest| rest.len() as u64 == count)
    }
}

/// The labels that wait for their moves, as in `Answer: the moves are:`.
#[derive(Clone, Copy)]
struct Labels {
    together: Label,
    last: Label,
}

/// What a phrase leaves for the next one.
#[derive(Clone, Copy, Default)]
struct Last {
    labels: Option<Labels>,
    /// How many steps it had, if it was moves.
    steps: Option<usize>,
    /// If it was moves and then a colon, whether those were spelled as words.
    term: Option<bool>,
    /// The number of moves, if that is all it was.
    count: Option<u64>,
    /// Whether it was prose with moves in it, which the next may continue.
    names_moves: bool,
}

/// The blocks of a text.
pub(super) struct Blocks {
    pub spelling: Spelling,
    pub all: Vec<Block>,
    pub has_prose: bool,
    /// Whether the text stops in the middle of a sentence.
    pub is_cut_off: bool,
    /// The word that kept the first phrase from being moves.
    pub first_stray: Option<ParseError>,
    /// The last block under a strong mark. All later prose may be about that one too.
    strong: Option<usize>,
}

impl Blocks {
    pub fn new(spelling: Spelling) -> Self {
        let (all, has_prose, is_cut_off, first_stray, strong) = Default::default();
        Self { spelling, all, has_prose, is_cut_off, first_stray, strong }
    }

    pub fn push(&mut self, block: Block) {
        self.strong = block.is_strong().then_some(self.all.len()).or(self.strong);
        self.all.push(block);
    }

    pub fn read(&mut self, text: &str) {
        let spelling = self.spelling;
        let is_remark = |last: &Word, inside: &[Word]| spelling.is_bracketed_remark(last, inside);
        let text = without_asides(text, spelling.size, is_remark);
        let words = words(&text);
        let phrases = phrases(&words, spelling);
        let mut last = Last::default();
        for (at, phrase) in phrases.iter().enumerate() {
            last = self.take(last, phrase, phrases.get(at + 1));
        }
    }

    /// A phrase is a drawing, moves, their count, or prose.
    fn take(&mut self, last: Last, phrase: &Phrase, next: Option<&Phrase>) -> Last {
        let (spelling, words) = (self.spelling, phrase.words);
        let label = last.labels.map(|labels| labels.last);
        let is_named = label >= Some(Label::Solution);
        self.is_cut_off = false;
        let is_pointer = matches!(words, [word] if word.is(&["→", "↓"]))
            && (label, last.steps, phrase.item) == (None, None, None)
            && next.is_some_and(|next| has(next.words, &[DRAWING]));
        if is_pointer || (has(words, &[DRAWING]) && phrase.item.is_none()) {
            return Last::default();
        }

        let reading = spelling.read(words, phrase.item.is_some());
        let is_corner = |pair: &&[Word]| pair[0].is(CORNERS) && pair[1].is(&["left", "right"]);
        let corners = words.windows(2).filter(is_corner).count();
        let moves =
            words.iter().filter(|word| spelling.is_move(word)).count().saturating_sub(corners);
        let others = words.iter().filter(|word| !Spelling::is_filler(word)).count() - moves;
        let has_steps = !reading.steps.is_empty() || (has(words, &["[]"]) && others == 0);
        let is_moves = if reading.stray.is_none() {
            // One number after a vague label is a figure, as in `Cost: 6`.
            let is_alone = reading.steps.len() == 1 && !phrase.ending().contains(',');
            let is_inline = phrase.item.is_none() && !phrase.before.contains('\n');
            has_steps && !(label == Some(Label::Vague) && is_alone && is_inline)
        } else {
            // Moves with a stray word among them differ from prose in how few the other words are.
            let is_expected = is_named && !phrase.is_label;
            (others <= 1 && moves + reading.steps.len() > 2)
                || (is_expected && (has_steps || moves >= others.max(2)))
        };
        if is_moves && says_solvable(words).is_none() {
            let steps = Some(reading.steps.len());
            self.take_moves(last, phrase, reading, next);
            let is_term = phrase.is_label && words.last().is_some_and(|it| spelling.is_move(it));
            let term = is_term.then(|| has(words, &DIRECTIONS));
            return Last { steps, term, ..Last::default() };
        }
        if reading.count.is_some() && reading.stray.is_none() && phrase.item.is_none() {
            let count = reading.count.filter(|_| words.len() == 1 && label.is_none());
            return Last { count, labels: last.labels.filter(|_| is_named), ..Last::default() };
        }

        let stray = reading.stray.map(|word| spelling.no_move(&word));
        if !self.has_prose {
            // That the first word of a sentence is no move would explain nothing.
            let is_telling = |it: &ParseError| has_steps || others == 1 || it.setting().is_some();
            self.first_stray = stray.clone().filter(is_telling);
        }
        self.has_prose = true;
        self.end_block(last, phrase, moves, stray);
        let labels = self.take_prose(last.labels, phrase, moves, next.is_none());
        let names_moves = moves > 0 && (!spelling.is_numbers() || phrase.is_unended());
        Last { labels, names_moves, ..Last::default() }
    }

    fn take_moves(&mut self, last: Last, phrase: &Phrase, reading: Reading, next: Option<&Phrase>) {
        let length = reading.steps.len();
        let is_next_step = length == 1 && last.steps == Some(1);
        let goes_on = match (self.all.last().and_then(|block| block.last_item), phrase.item) {
            // Markdown lets every item be number 1.
            (Some(Item::Number(1)), Some(Item::Number(1))) => is_next_step,
            (Some(Item::Number(before)), Some(Item::Number(number))) => number == before + 1,
            (_, Some(Item::Number(_))) => false,
            (None, Some(Item::Bullet)) if !is_next_step => false,
            (Some(Item::Number(_)), _) => last.steps.is_some() && !phrase.before.contains('\n'),
            _ => last.steps.is_some() && (is_next_step || !phrase.starts_paragraph()),
        };
        if !goes_on {
            self.start_block(last, phrase, length, next);
        }
        let Some(block) = self.all.last_mut() else { return };
        let follows_count = block.lead.is_some_and(|(_, tiles)| tiles == block.steps.len());
        let is_inline = phrase.item.is_none() && !phrase.before.contains('\n');
        // In `L: left` the move is only spelled another way.
        let is_gloss = goes_on && is_inline && last.term == Some(!has(phrase.words, &DIRECTIONS));
        if is_gloss && reading.stray.is_none() && block.steps.ends_with(&reading.steps) {
            return;
        }
        // Two lines or sentences of moves may be two answers, or one answer twice.
        let is_packed = phrase.words.len() == 1 && length > 1;
        let is_listed = phrase.item.is_some() || is_next_step || phrase.before.contains(',');
        let may_be_two = self.has_prose || is_inline || block.steps == reading.steps;
        let is_apart = is_gloss || (may_be_two && (is_packed || !is_listed));
        block.is_doubtful |= goes_on && is_apart && !follows_count;
        // A list that is told between drawings or prose may have been cut off between two steps.
        block.is_doubtful |= goes_on && last.steps.is_none() && !block.is_strong();
        block.is_doubtful |= reading.is_doubtful || phrase.is_described;
        block.last_item = phrase.item.or(block.last_item);

        let stray = reading.stray.map(|word| self.spelling.no_move(&word));
        block.fault = block.fault.take().or(stray);
        let count = reading.count.or(last.count.filter(|_| length > 1));
        let total: u64 = reading.steps.iter().map(|step| step.moves()).sum();
        if count.is_some_and(|count| count != total) {
            block.spoil("the number before the moves is not their count");
        } else if is_cut_off(phrase, next, self.spelling) {
            block.spoil(CUT_OFF);
        } else if phrase.ending().contains('?') || phrase.before.contains("~~") {
            block.spoil("the answer is only a question, or is struck out");
        }
        block.steps.extend(reading.steps);
    }

    fn start_block(&mut self, last: Last, phrase: &Phrase, length: usize, next: Option<&Phrase>) {
        let label = last.labels.map(|labels| labels.together);
        if let Some(before) = self.all.last_mut().filter(|_| label.is_none()) {
            before.is_doubtful |= last.steps.is_some() || before.steps.len() == 1;
        }
        // Moves in a paragraph of their own do not continue the sentence before them.
        let may_continue = last.labels.map_or(last.names_moves, |it| it.last == Label::Vague);
        let is_doubtful = may_continue && !phrase.starts_paragraph();
        let mut block = Block { label, is_doubtful, ..Block::default() };
        let is_apart =
            |next: &Phrase| next.before.contains(['\n', ':']) && !next.before.contains(',');
        if let ([word], None, true) = (phrase.words, phrase.item, next.is_some_and(is_apart)) {
            block.lead = word.number().map(|count| (count, length));
        }
        // In `4: l d r d` the number is a count.
        let starts_late =
            matches!(phrase.item, Some(Item::Number(n)) if n > 1 && n != length as u64);
        let follows_prose = label.is_none() && self.has_prose && phrase.before.starts_with(',');
        if starts_late || follows_prose || phrase.words[0].is(SEQUELS) {
            block.spoil("only the end of the answer reads as moves");
        }
        self.push(block);
    }

    /// Notes whether prose might be more of the last block. It has so many words that are `moves`.
    fn end_block(&mut self, last: Last, phrase: &Phrase, moves: usize, stray: Option<ParseError>) {
        let (spelling, words) = (self.spelling, phrase.words);
        let Some(block) = self.all.last_mut().filter(|block| !block.says_unsolvable) else {
            return;
        };
        let is_near = last.steps.is_some() && !phrase.starts_paragraph();
        let is_next_item = match (block.last_item, phrase.item) {
            (Some(Item::Number(before)), Some(Item::Number(number))) => number == before + 1,
            (_, None) => {
                is_near && last.steps == Some(1) && words.len() == 1 && phrase.is_unended()
            }
            (before, item) => is_near && before == item && !phrase.is_label,
        };
        let is_sequel = moves > 0 && (words[0].is(SEQUELS) || phrase.before.starts_with(','));
        if is_next_item || (is_sequel && last.steps.is_some()) {
            block.fault.get_or_insert(stray.unwrap_or_else(|| ParseError::new(CUT_OFF)));
        }
        let has_run = words.windows(2).any(|pair| pair.iter().all(|word| spelling.is_move(word)));
        let names_moves = if spelling.is_numbers() { has_run } else { moves > 0 };
        block.is_doubtful |= is_near && names_moves && block.last_item.is_none();
        block.is_doubtful |= has_run && !block.is_strong();
    }

    /// Prose may take an answer back, claim that there is none, or be a label, which it then gives.
    fn take_prose(
        &mut self,
        labels: Option<Labels>,
        phrase: &Phrase,
        moves: usize,
        is_last: bool,
    ) -> Option<Labels> {
        let (spelling, words) = (self.spelling, phrase.words);
        let earlier = labels.map(|labels| labels.together);
        let asks = phrase.is_label && words.last()?.text == "solvable";
        let is_asserted = !asks && earlier.is_none_or(|label| label >= Label::Vague);
        let is_solvable = says_solvable(words).filter(|_| is_asserted);
        let is_retraction = retracts(words, |word| spelling.is_move(word));
        let has_pause = has(words, PAUSES);
        for at in self.strong.into_iter().chain(self.all.len().checked_sub(1)) {
            let block = &mut self.all[at];
            // That nothing works only supports the claim that the board is unsolvable.
            let is_denied = is_retraction && (has_pause || !block.says_unsolvable);
            if is_denied || is_solvable == Some(block.says_unsolvable) {
                block.is_taken_back = true;
                block.spoil("the answer is taken back, or there are two answers");
            }
            block.is_doubtful |= has_pause && !block.says_unsolvable;
        }

        // A reply that opens with a bare "Try:" gives advice, and is not thinking aloud.
        let advises = phrase.before.is_empty() && matches!(words, [word] if word.text == "try");
        let label = if advises {
            Label::Solution
        } else {
            english::label(words, spelling.notation.is_none())
        };
        if is_solvable == Some(false) {
            let label =
                [Some(label), earlier].contains(&Some(Label::Answer)).then_some(Label::Answer);
            let is_solution = |it: &Block| it.steps.len() > 1 && it.label >= Some(Label::Solution);
            let fault =
                (label.is_none() && self.all.last().is_some_and(is_solution)).then(two_answers);
            self.push(Block { says_unsolvable: true, label, fault, ..Block::default() });
            return None;
        }
        let is_half_sentence = phrase.is_unended() && labels.is_none() && words.len() > 3;
        self.is_cut_off = is_last && (phrase.is_label || is_half_sentence);

        let is_heading =
            label != Label::Vague && words.len() <= 6 && !phrase.ending().contains(['.', '!', '?']);
        let last =
            if moves > 0 && !spelling.is_numbers() { label.min(Label::Vague) } else { label };
        let together = match earlier {
            Some(Label::Aside) if phrase.before.contains(':') => Label::Aside,
            Some(earlier @ (Label::Aside | Label::Choice)) if last != Label::Answer => earlier,
            Some(earlier) if last >= Label::Vague => earlier.max(last),
            _ => last,
        };
        (phrase.is_label || is_heading).then_some(Labels { together, last })
    }
}

/// Whether moves end in a comma, an open bracket or the like with none after them, or have a gap.
fn is_cut_off(phrase: &Phrase, next: Option<&Phrase>, spelling: Spelling) -> bool {
    let Some(last) = phrase.words.last() else { return true };
    let ends_in_arrow = last.text == "→" && !phrase.words.iter().all(|word| word.is(&ARROWS));
    let ends_in_joint = phrase.ending().contains([',', '>']) || last.is(SEQUELS) || ends_in_arrow;
    let is_open =
        (ends_in_joint || phrase.before.contains('[')) && !last.after.contains([']', ')']);
    let goes_on = |next: &Phrase| {
        let has_steps = !spelling.read(next.words, false).steps.is_empty();
        has_steps || next.item.is_some() || has(next.words, &[DRAWING])
    };
    (is_open && !next.is_some_and(goes_on)) || phrase.words.iter().any(|it| it.after.contains(".."))
}

//! What the prose around moves says of them. A word that is missing here should cost a reading, and
//! never give a wrong one.

use super::words::Word;

type List = &'static [&'static str];

#[rustfmt::skip]
mod lists {
    use super::List;

    pub const SOLUTIONS: List = &["answer", "solution", "path", "sequence", "moves", "steps", "actions",
        "output", "push", "slide", "order", "here", "here's", "follows", "solve", "solves"];
    pub const MEASURES: List = &["number", "num", "n", "count", "total", "length", "cost", "many"];
    pub const PARTS: List = &["first", "next", "last", "remaining", "phase", "row", "state", "board",
        "part", "rest", "other", "after"];
    pub const ASIDES: List = &["example", "equivalent", "equivalently", "reverse", "reversed",
        "scramble", "far", "partial", "previous", "options", "choices", "neighbors", "neighbours",
        "rejected", "tried"];
    pub const OFFERS: List = &["legal", "valid", "possible", "available", "candidate", "can"];
    pub const CHOICES: List = &["or", "either", "option", "alternative", "alternatively", "another",
        "maybe", "perhaps", "might", "may", "could", "try", "trying", "attempt", "suppose"];
    pub const CONDITIONS: List = &["if", "whether", "unless", "when", "iff"];
    pub const FAULTS: List = &["wrong", "incorrect", "mistake", "mistaken", "error", "oops", "retract",
        "disregard", "ignore", "scratch", "withdraw", "correction", "corrected", "revised", "fails",
        "failed", "invalid", "illegal", "nope", "nevermind", "kidding", "unable"];
    pub const VIRTUES: List = &["work", "works", "solve", "solved", "reach", "right", "correct", "valid",
        "legal", "enough", "it", "answer", "solution", "know", "goal", "finish", "quite"];
    pub const OTHERS: List = &["any", "would", "shorter", "fewer", "less", "other", "than", "position",
        "positions", "place", "better", "faster", "longer", "more"];
    pub const PAUSES: List = &["wait", "hmm", "actually", "sorry", "oops", "mistake", "correction"];
    pub const REPEATS: List = &["twice", "thrice", "times", "again", "repeat", "then", "x2", "x3", "2x",
        "3x", "×"];
    pub const SEQUELS: List = &["and", "then", "next", "finally", "followed", "afterwards", "lastly"];
    pub const REASONS: List = &["which", "because", "since", "as", "due", "so"];
    pub const PUZZLES: List = &["exists", "exist", "found", "is", "possible", "for", "from", "to", "this",
        "the", "given", "puzzle", "board", "configuration", "state", "goal", "solve", "reach", "start",
        "of", "moves", "slides", "legal", "can", "will", "solves", "reaches", "give", "at", "all"];
    pub const SUBJECTS: List = &["is", "it's", "there", "there's", "has", "puzzle", "board", "this", "it",
        "therefore", "thus", "hence", "so", "answer"];
    pub const GUESSES: List = &["seems", "looks", "appears", "probably", "likely", "be", "find", "found",
        "half", "thought", "assumed", "suspected"];
    pub const CORNERS: List = &["top", "bottom", "upper", "lower", "middle"];
}
pub(super) use lists::*;

/// What a label says of the moves after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    /// They are something else than the answer, such as the legal moves.
    Aside,
    /// They are one of several.
    Choice,
    /// It does not say what they are.
    Vague,
    Solution,
    /// A strong mark.
    Answer,
}

pub(super) fn has(words: &[Word], list: &[&str]) -> bool {
    words.iter().any(|word| word.is(list))
}

pub(super) fn is_negation(word: &Word) -> bool {
    word.is(&["not", "no", "never", "cannot", "nor", "without"]) || word.text.ends_with("n't")
}

/// What follows the last comma or "so". A negation before that is about something else.
fn last_clause<'w>(words: &'w [Word<'w>]) -> &'w [Word<'w>] {
    let starts = |word: &Word| word.before.contains([',', ';']) || word.is(&["so", "but"]);
    &words[words.iter().rposition(starts).unwrap_or(0)..]
}

/// Where a length is `wanted`, a label such as `Number of moves:` names the solution.
pub(super) fn label(words: &[Word], wants_length: bool) -> Label {
    let clause = last_clause(words);
    let ending = &words[words.len().saturating_sub(5)..];
    let offers = |pair: &[Word]| {
        pair[0].is(OFFERS) && pair[1].is(&["moves", "move", "go", "slide", "directions", "actions"])
    };
    let is_modest = has(clause, &["necessarily"]);
    let denies = |word: &Word| is_negation(word) || word.is(&["wrong", "incorrect"]);
    let is_denied = !is_modest && clause.iter().any(|word| denies(word) && word.text != "without");
    // "Here it is in that format" gives an answer, where "use this format" gives a template.
    let presents = has(clause, &["here", "here's", "my"]) && has(clause, &["in"]);
    let is_aside = has(clause, ASIDES) || (has(clause, &["format"]) && !presents);
    if is_denied || is_aside || has(words, CONDITIONS) || clause.windows(2).any(offers) {
        Label::Aside
    } else if (has(clause, CHOICES) && !has(clause, &["after", "best"]))
        || words.first().is_some_and(|first| first.is(CHOICES))
    {
        Label::Choice
    } else if has(ending, &["answer"]) {
        Label::Answer
    } else if has(ending, MEASURES) {
        if wants_length { Label::Solution } else { Label::Vague }
    } else if (has(words, SOLUTIONS) && !has(ending, PARTS))
        || matches!(words, [word] if word.text == "tiles")
    {
        Label::Solution
    } else {
        Label::Vague
    }
}

/// Whether a sentence takes back what came before it. `is_moves` tells a word that is moves.
pub(super) fn retracts(words: &[Word], is_moves: impl Fn(&Word) -> bool) -> bool {
    let is_retraction = |(at, word): (usize, &Word)| {
        let denied = &words[at + 1..words.len().min(at + 4)];
        match word.text {
            "no" => denied.is_empty() || word.after.contains([',', '-']),
            "give" => has(denied, &["up"]),
            "take" => has(denied, &["back"]),
            "never" if has(denied, &["mind"]) => true,
            _ if is_negation(word) => has(denied, VIRTUES) || denied.first().is_some_and(&is_moves),
            _ => word.is(FAULTS) && !words[at.saturating_sub(3)..at].iter().any(is_negation),
        }
    };
    let is_choice = words.first().is_some_and(|first| first.is(&["or", "alternatively"]))
        && !has(words, ASIDES);
    let is_about_others = has(words, OTHERS) || has(words, CONDITIONS);
    is_choice || (!is_about_others && words.iter().enumerate().any(is_retraction))
}

/// Whether a sentence says outright that the board is solvable, or that it is not.
pub(super) fn says_solvable(words: &[Word]) -> Option<bool> {
    let texts = Vec::from_iter(words.iter().map(|word| word.text));
    let (at, length, is_solvable) = (0..texts.len()).find_map(|at| match texts[at..] {
        ["unsolvable" | "impossible" | "insoluble" | "unreachable", ..] => Some((at, 1, false)),
        ["-1"] if at == 0 => Some((at, 1, false)),
        ["not" | "isn't", "solvable" | "reachable", ..] => Some((at, 2, false)),
        ["no", "solution" | "solutions" | "path" | "sequence", ..] => Some((at, 2, false)),
        ["no", _, "solution" | "path" | "sequence", ..] | ["isn't", "a", "solution", ..] => {
            Some((at, 3, false))
        }
        ["cannot" | "can't", "be", "solved", ..] => Some((at, 3, false)),
        ["solvable", ..] => Some((at, 1, true)),
        _ => None,
    })?;
    let (claim, rest) = words.split_at(at + length);
    let subject = &last_clause(&claim[..=at]).split_last()?.1;
    let is_reason = |word: &Word| word.is(REASONS) || word.before.contains([',', '-', ';']);
    let object = &rest[..rest.iter().position(is_reason).unwrap_or(rest.len())];
    let is_general = has(subject, &["a", "an", "are", "makes", "means", "move", "moving", "up"]);
    let is_hedged = [CONDITIONS, CHOICES].iter().any(|list| has(words, list))
        || has(subject, GUESSES)
        || has(claim, OTHERS)
        || has(rest, &["but", "yet"])
        || words.last()?.after.contains('?');
    let is_denied = subject.iter().any(is_negation);
    let is_about_board = (subject.is_empty() || has(subject, SUBJECTS))
        && object.iter().all(|word| word.is(PUZZLES));
    (is_about_board && !is_general && !is_hedged && !is_denied).then_some(is_solvable)
}

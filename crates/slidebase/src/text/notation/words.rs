//! Cuts plain text into words, without its remarks in brackets, and with one word for a drawn board.

use crate::puzzle::Size;

pub(super) const DRAWING: &str = "▦";
pub(super) const ARROWS: [&str; 4] = ["↑", "↓", "←", "→"];

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// What parts it from the last word, and from the next.
    pub before: &'a str,
    pub after: &'a str,
}

impl Word<'_> {
    pub fn is(&self, list: &[&str]) -> bool {
        list.contains(&self.text)
    }

    /// `3.0` is 3, and a huge number is the largest.
    pub fn number(&self) -> Option<u64> {
        let digits = self.text.split('.').next()?;
        digits.bytes().all(|c| c.is_ascii_digit()).then(|| digits.parse().unwrap_or(u64::MAX))
    }
}

/// The length of the word that the text starts with, which is 0 where it starts with none.
fn word_length(text: &str, follows_word: bool) -> usize {
    let is_letter = |c: char| c.is_alphanumeric() || "\\\u{fffd}".contains(c);
    let run = |text: &str| text.find(|c| !is_letter(c)).unwrap_or(text.len());
    let (word, rest) = text.split_at(run(text));
    let tail = rest.get(1..).map_or("", |tail| &tail[..run(tail)]);
    let is_joined = match (rest.chars().next(), word.bytes().last()) {
        (Some('\''), Some(b'a'..=b'z')) => ["t", "s", "d", "ll", "m", "re", "ve"].contains(&tail),
        (Some('.'), Some(b'0'..=b'9')) => !tail.is_empty() && tail.bytes().all(|c| c == b'0'),
        (Some('-'), None) => !follows_word && tail == "1",
        (Some('_'), None) => !follows_word && tail.is_empty() && !rest.starts_with("__"),
        (Some(c @ ('↑' | '↓' | '←' | '→' | '▦' | '□' | '×')), None) => {
            return c.len_utf8();
        }
        _ => false,
    };
    if text.starts_with("[]") { 2 } else { word.len() + usize::from(is_joined) * (1 + tail.len()) }
}

pub(super) fn words(text: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    let mut end = 0;
    for (at, _) in text.char_indices() {
        if at < end {
            continue;
        }
        let follows_word = at > 0 && (at == end || (at == end + 1 && text[end..].starts_with('_')));
        let length = word_length(&text[at..], follows_word);
        if length > 0 {
            let before = &text[end..at];
            end = at + length;
            if let Some(last) = words.last_mut() {
                last.after = before;
            }
            words.push(Word { text: &text[at..end], before, after: &text[end..] });
        }
    }
    words
}

/// The text without what is only said beside the moves. `is_remark` judges a word and the words in
/// the round brackets after it.
pub(super) fn without_asides(
    text: &str,
    size: Size,
    is_remark: impl Fn(&Word, &[Word]) -> bool,
) -> String {
    /// Looking no further for the closing bracket keeps the time linear.
    const LONGEST_REMARK: usize = 60;
    let words = words(text);
    let mut kept = String::from(words.first().map_or(text, |first| first.before));
    let mut at = 0;
    while let Some(word) = words.get(at) {
        let may_start = at == 0 || is_edge(word.before) || !is_cell(&words[at - 1]);
        let drawn = if may_start && is_cell(word) { drawing_length(&words[at..], size) } else { 0 };
        kept += if drawn > 0 { DRAWING } else { word.text };
        at += drawn.max(1);
        let mut after = words[at - 1].after;
        while let Some((gap, _)) = after.split_once('(')
            && let Some(last) = words[at..].iter().take(LONGEST_REMARK).position(ends_remark)
            && let Some((_, rest)) = words[at + last].after.rsplit_once(')')
            && is_remark(&Word { after: gap, ..*word }, &words[at..=at + last])
        {
            kept += gap;
            after = rest;
            at += last + 1;
        }
        kept += after;
    }
    kept
}

fn ends_remark(word: &Word) -> bool {
    word.after.contains([')', '\n'])
}

fn is_blank(word: &Word) -> bool {
    word.is(&["0", "00", "_", "x", "□", "-1", "none", "null"])
}

fn is_cell(word: &Word) -> bool {
    word.number().is_some() || is_blank(word)
}

/// Whether more than spaces and commas part two cells, so that a board may start or end there.
fn is_edge(gap: &str) -> bool {
    gap.contains(|c| !" ,".contains(c))
}

/// The number of words in the drawn board that these start with: each tile once, and a blank.
fn drawing_length(words: &[Word], size: Size) -> usize {
    let first = words[0];
    if first.number().is_some() && first.text.len() == size.cells() && first.text.contains('0') {
        return 1;
    }
    let is_drawing = |&length: &usize| {
        let Some(cells) = words.get(..length).filter(|all| all.iter().all(is_cell)) else {
            return false;
        };
        let mut names = Vec::from_iter(cells.iter().map(|cell| cell.text));
        names.sort_unstable();
        names.dedup();
        // A blank that is only a space leaves the rows to show that it is a board.
        let rows = 1 + cells[1..].iter().filter(|cell| cell.before.contains('\n')).count();
        let has_blank = cells.iter().any(is_blank);
        let has_shape = if length == size.cells() { has_blank } else { rows == size.rows() };
        let ends = is_edge(cells[length - 1].after) || !words.get(length).is_some_and(is_cell);
        names.len() == length && has_shape && ends
    };

    [size.cells(), size.cells() - 1].into_iter().find(is_drawing).unwrap_or(0)
}

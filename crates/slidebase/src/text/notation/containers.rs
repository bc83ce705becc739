//! The tags, boxes and code fences of a reply. One that is never closed runs to the end, since a stop
//! sequence cuts off the closing mark.

use std::ops::Range;

pub(super) struct Container {
    pub inside: Range<usize>,
    pub end: usize,
    pub is_fence: bool,
}

/// Those that are inside no other, in order. `is_moves` tells a fence's first line from its language.
pub(super) fn containers(text: &str, is_moves: impl Fn(&str) -> bool) -> Vec<Container> {
    let lower = text.to_ascii_lowercase();
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(offset) = lower[at..].find(['<', '\\', '`']) {
        at += offset;
        let next =
            tag(&lower, at).or_else(|| boxed(&lower, at)).or_else(|| fence(&lower, at, &is_moves));
        let Some(container) = next else {
            at += 1;
            continue;
        };
        at = container.end;
        // An opening mark with nothing after it is prose.
        if container.inside.end < container.end || !text[container.inside.clone()].trim().is_empty()
        {
            found.push(container);
        }
    }
    found
}

fn up_to(text: &str, start: usize, closing: &str) -> Container {
    let length = text[start..].find(closing);
    let inside = start..length.map_or(text.len(), |length| start + length);
    Container { end: text.len().min(inside.end + closing.len()), inside, is_fence: false }
}

fn tag(text: &str, at: usize) -> Option<Container> {
    const LONGEST: usize = 80;
    let rest = text[at..].strip_prefix('<')?;
    let (opening, _) = rest[..rest.floor_char_boundary(LONGEST)].split_once('>')?;
    // What follows a name is either its attributes or the rest of it.
    let name = if opening.contains('=') { opening.split(' ').next()? } else { opening };
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-: ".contains(c))
        && !name.starts_with(' ');
    if !is_name || !(name.contains("answer") || ["action", "solution"].contains(&name)) {
        return None;
    }
    let opening = &text[at..at + opening.len() + 2];
    let mut container = up_to(text, at + opening.len(), &format!("</{name}>"));
    // Prose may have named the tag before it was used.
    if let Some(again) = text[container.inside.clone()].rfind(opening) {
        container.inside.start += again + opening.len();
    }
    Some(container)
}

fn boxed(text: &str, at: usize) -> Option<Container> {
    let rest = text[at..].strip_prefix("\\boxed{")?;
    let start = text.len() - rest.len();
    let mut depth = 1;
    let length = rest.bytes().position(|byte| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    });
    let inside = start..start + length.unwrap_or(rest.len());
    Some(Container { end: text.len().min(inside.end + 1), inside, is_fence: false })
}

fn fence(text: &str, at: usize, is_moves: impl Fn(&str) -> bool) -> Option<Container> {
    let rest = text[at..].strip_prefix("```")?.trim_start_matches('`');
    let mut container = up_to(text, text.len() - rest.len(), "```");
    if let Some((first, code)) = text[container.inside.clone()].split_once('\n')
        && first.trim().chars().all(char::is_alphabetic)
        && !is_moves(first)
        && !code.trim().is_empty()
    {
        container.inside.start += first.len();
    }
    Some(Container { is_fence: true, ..container })
}

//! A quick twin of `json`, for flat objects as programs write them. It declines all else, and makes
//! grading such records half as fast again.

use crate::text::field::Fields;

/// Appends the object's fields. After `None`, some may have been appended.
pub fn fields(text: &str, fields: &mut Fields) -> Option<()> {
    let bytes = text.as_bytes();
    let mut at = after(bytes, 0, b'{')?;
    loop {
        let name_end = string_end(bytes, at)?;
        let start = after(bytes, name_end, b':')?;
        let end = match bytes.get(start)? {
            b'"' => string_end(bytes, start)?,
            b'[' => list_end(bytes, start)?,
            _ => word_end(bytes, start)?,
        };
        fields.push_json(&text[at + 1..name_end - 1], &text[start..end]);
        if bytes[end..] == *b"}" {
            return Some(());
        }
        at = after(bytes, end, b',')?;
    }
}

/// The place after this mark, and after any one space.
fn after(bytes: &[u8], at: usize, mark: u8) -> Option<usize> {
    (*bytes.get(at)? == mark).then(|| at + 1 + usize::from(bytes.get(at + 1) == Some(&b' ')))
}

/// Of a string that has no escapes.
fn string_end(bytes: &[u8], at: usize) -> Option<usize> {
    let contents = bytes.get(at..)?.strip_prefix(b"\"")?;
    let length = contents.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ')?;
    (contents[length] == b'"').then_some(at + length + 2)
}

/// Of a list of whole numbers.
fn list_end(bytes: &[u8], at: usize) -> Option<usize> {
    // Most numbers are one digit and a comma, and are passed over in one go.
    let (pairs, _) = bytes[at + 1..].as_chunks();
    let short = pairs.iter().take_while(|pair| matches!(pair, [b'0'..=b'9', b','])).count();
    let mut end = if short > 0 { at + 2 * short } else { number_end(bytes, at + 1)? };
    while *bytes.get(end)? != b']' {
        end = number_end(bytes, after(bytes, end, b',')?)?;
    }
    Some(end + 1)
}

fn number_end(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes.get(at..)? {
        [b'0'..=b'9', b',' | b']' | b'}', ..] => Some(at + 1),
        digits @ [b'1'..=b'9', ..] => {
            Some(at + digits.iter().position(|byte| !byte.is_ascii_digit())?)
        }
        _ => None,
    }
}

fn word_end(bytes: &[u8], at: usize) -> Option<usize> {
    let word =
        [&b"true"[..], b"false", b"null"].into_iter().find(|word| bytes[at..].starts_with(word));
    word.map(|word| at + word.len()).or_else(|| number_end(bytes, at))
}

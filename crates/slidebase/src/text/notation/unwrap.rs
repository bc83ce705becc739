//! What a reply comes wrapped in: chat messages, reasoning, LaTeX, JSON, tags and fences.

use std::{borrow::Cow, collections::BTreeMap};

use serde_json::Value;

use crate::{support::ParseError, text::decode::to_ascii_forms};

/// A chat message, or a list of them, stands for the last assistant's content. Other text stays.
pub(super) fn content(reply: &str) -> Result<Cow<'_, str>, ParseError> {
    let messages = match serde_json::from_str(reply) {
        Ok(Value::Null) => return Err(ParseError::new("no answer found: the reply is null")),
        Ok(Value::String(text)) => return Ok(text.into()),
        Ok(Value::Array(messages)) => messages,
        other => Vec::from_iter(other),
    };
    if !messages.iter().any(|message| message["role"].is_string()) {
        return Ok(reply.into());
    }
    let is_assistant = |role: &str| role.eq_ignore_ascii_case("assistant");
    let last = messages.iter().rfind(|message| message["role"].as_str().is_some_and(is_assistant));
    let content = last.map_or(&Value::Null, |message| &message["content"]);
    let parts = content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice);
    // Of a message's parts, thoughts and calls of tools have no text.
    let texts = parts.iter().filter_map(|part| part.as_str().or(part["text"].as_str()));
    let text = Vec::from_iter(texts).join("\n");
    if text.trim().is_empty() {
        return Err(ParseError::new("no answer found: the chat has no text from the assistant"));
    }
    Ok(text.into())
}

/// The text in lower case, ASCII forms and four arrows.
pub(super) fn plain(text: &str) -> String {
    let plain = |c: char| match c {
        '⬆' | '⇧' | '⇑' => '↑',
        '⬇' | '⇩' | '⇓' => '↓',
        '⬅' | '⇦' | '⇐' => '←',
        '➡' | '⮕' | '⇨' => '→',
        '’' => '\'',
        _ => c.to_ascii_lowercase(),
    };
    to_ascii_forms(&text.replace('—', " - ").replace('…', "...")).chars().map(plain).collect()
}

/// Writes each JSON object or list in the text as lines. `field` makes a line of an object's fields.
pub(super) fn without_json(text: &str, field: impl Fn(Fields) -> String) -> String {
    // A parse that fails may have read all the rest, so only so many are tried.
    let mut failures_left = 16;
    let (mut written, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(['{', '[']).filter(|_| failures_left > 0) {
        written += &rest[..at];
        rest = &rest[at..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let is_json = rest[1..].trim_start().starts_with(['"', '{']) && !written.ends_with("boxed");
        match is_json.then(|| values.next()).flatten() {
            Some(Ok(value)) => {
                let mut fields = Fields::new();
                gather("", &value, &mut fields);
                written += &match fields.get("") {
                    Some(list) if fields.len() == 1 => list.clone(),
                    _ => format!("\n\n{}\n\n", field(fields)),
                };
                rest = &rest[values.byte_offset()..];
                continue;
            }
            Some(Err(error)) if error.is_eof() => return written + rest.trim_end() + "...",
            Some(Err(_)) => failures_left -= 1,
            None => {}
        }
        written += &rest[..1];
        rest = &rest[1..];
    }
    written + rest
}

/// By name, the text of an object's values at any depth. The items of a list are joined.
pub(super) type Fields = BTreeMap<String, String>;

fn gather(name: &str, value: &Value, fields: &mut Fields) {
    match value {
        Value::Object(members) => members.iter().for_each(|(name, it)| gather(name, it, fields)),
        Value::Array(items) if !items.is_empty() => {
            items.iter().for_each(|item| gather(name, item, fields));
        }
        _ => {
            // Each item of a list repeats this work, so a long name is cut short.
            let text = fields.entry(plain(&name[..name.floor_char_boundary(80)])).or_default();
            *text += if text.is_empty() { "" } else { ",\n" };
            *text += &plain(&value.as_str().map_or_else(|| value.to_string(), String::from));
        }
    }
}

/// LaTeX's arrows become arrows, its boxes answer tags, and its fonts and spaces nothing.
pub(super) fn without_latex(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    // For each brace that is open, what its closing one becomes.
    let mut closings = Vec::new();
    while let Some(at) = rest.find(['\\', '{', '}']) {
        let (mark, after) = rest[at..].split_at(1);
        let letters = after.bytes().take_while(|c| mark == "\\" && c.is_ascii_alphabetic()).count();
        let command = &after[..letters];
        plain += &rest[..at];
        rest = &after[letters..];
        match (mark, command.trim_start_matches("long")) {
            ("{", _) => closings.push(if plain.ends_with("<answer>") { "</answer>" } else { " " }),
            ("}", _) => plain += closings.pop().unwrap_or(" "),
            (_, "boxed" | "fbox") => plain += "<answer>",
            (_, "uparrow") => plain += "↑",
            (_, "downarrow") => plain += "↓",
            (_, "leftarrow") => plain += "←",
            (_, "rightarrow" | "to") => plain += "→",
            (_, "ldots" | "dots" | "cdots") => plain += "...",
            (_, "") => {
                rest = rest.strip_prefix([',', ';', '!', ':', '(', ')', '[', ']']).unwrap_or(rest)
            }
            (_, "begin" | "end") => {
                // After its name, an array has the layout of its columns.
                rest =
                    rest.strip_prefix("{array}").filter(|it| it.starts_with('{')).unwrap_or(rest);
                rest = rest.strip_prefix('{').unwrap_or(rest);
                rest = rest.trim_start_matches(|c: char| c.is_alphabetic() || "*|".contains(c));
                closings.push(" ");
            }
            (_, "left" | "right" | "quad" | "qquad" | "displaystyle") => {}
            _ if command.starts_with("text") || command.starts_with("math") => {}
            // It stays a word that is no move, even where its letters are, as in `\u2190`.
            _ => plain.extend(["\\", command]),
        }
        plain += if mark == "{" || command.is_empty() { " " } else { "" };
    }
    plain + rest
}

/// A stretch of a reply, inside an answer tag or outside.
#[derive(Default)]
pub(super) struct Part {
    pub text: String,
    pub is_tagged: bool,
    /// A stop sequence may have cut off the closing tag, or prose may only have named the opening one.
    pub is_closed: bool,
}

/// Drops reasoning, and parts the rest at its answer tags. Other tags become labels.
pub(super) fn parts(text: &str) -> Vec<Part> {
    const THOUGHTS: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
    let text = text
        .replace("<|channel|>analysis", "<think>")
        .replace("<|channel|>final", "</think>")
        .replace("[think]", "<think>")
        .replace("[/think]", "</think>");
    let (mut parts, mut part) = (Vec::new(), Part::default());
    let mut is_thinking = false;
    for (index, piece) in text.split('<').enumerate() {
        let (tag, after) = tag_of(piece).filter(|_| index > 0).unwrap_or(("", piece));
        let (name, is_closing) = (tag.trim_start_matches('/'), tag.starts_with('/'));
        if THOUGHTS.contains(&name) {
            // A prompt may have opened the block.
            if is_closing && !is_thinking {
                (parts, part) = Default::default();
            }
            is_thinking = !is_closing;
        }
        if is_thinking {
            continue;
        }
        if name.contains("answer") || ["action", "solution"].contains(&name) {
            parts.push(Part { is_closed: is_closing, ..part });
            part = Part { is_tagged: !is_closing, ..Part::default() };
        } else if is_closing || name.starts_with('|') || name == "br" {
            part.text += "\n";
        } else if !name.is_empty() {
            part.text.extend(["\n", name, ":"]);
        }
        // A fence is a paragraph, without the name of its language.
        for (index, code) in after.split("```").enumerate() {
            let is_language = |word: &str| word.contains(['s', 'x', 'y', 'a', 'c']);
            let word = code.split_once('\n').map_or("", |(line, _)| line.trim());
            let is_named = index > 0 && word.chars().all(char::is_alphabetic) && is_language(word);
            part.text += if index > 0 { "\n\n" } else { "" };
            part.text += if is_named { &code.trim_start()[word.len()..] } else { code };
        }
    }
    parts.push(part);
    parts
}

/// The name of the tag that the text after a `<` starts with, and the text after that tag.
fn tag_of(text: &str) -> Option<(&str, &str)> {
    let (tag, after) = text.split_once('>')?;
    let name = if tag.contains('=') { tag.split(' ').next()? } else { tag };
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "/|▁_-: ".contains(c));
    // Moves in angle brackets, as in `<l d>`, are no tag.
    let has_name = name.contains(|c: char| c.is_alphabetic() && !"udlr".contains(c));
    let is_move = ["up", "down", "left", "right"].iter().any(|way| name.starts_with(way));
    (is_name && has_name && !is_move && !name.starts_with(' ')).then_some((name, after))
}

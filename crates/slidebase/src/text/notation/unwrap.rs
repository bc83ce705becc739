//! What a reply comes wrapped in: chat messages, thoughts, JSON and LaTeX.

use std::{borrow::Cow, collections::HashMap};

use serde_json::{Value, value::RawValue};

use crate::{support::ParseError, text::decode::to_ascii_forms};

/// Lists may stand inside lists, to this depth.
const DEEPEST: usize = 8;

/// A chat message, or a list of them, stands for the last assistant's content. Other text stays.
pub(super) fn without_chat(reply: &str) -> Result<Cow<'_, str>, ParseError> {
    if !reply.trim_start().starts_with(['{', '[']) || !reply.contains("\"role\"") {
        return Ok(reply.into());
    }
    let messages = match serde_json::from_str(reply) {
        Ok(Value::Array(messages)) => messages,
        Ok(message) => vec![message],
        Err(_) => return Ok(reply.into()),
    };
    if !messages
        .iter()
        .any(|message| message["role"].is_string() && message.get("content").is_some())
    {
        return Ok(reply.into());
    }
    let is_assistant = |role: &str| role.eq_ignore_ascii_case("assistant");
    let last = messages.iter().rfind(|message| message["role"].as_str().is_some_and(is_assistant));
    let text = match last.map(|message| &message["content"]) {
        Some(Value::String(text)) => Some(text.clone()),
        // Of a message's parts, thoughts and calls of tools have no text.
        Some(Value::Array(parts)) => {
            let texts = parts.iter().filter_map(|part| part.as_str().or(part["text"].as_str()));
            texts.map(String::from).reduce(|all, text| all + "\n" + &text)
        }
        _ => None,
    };
    text.map(Cow::Owned).ok_or_else(|| ParseError::new("the chat has no text from the assistant"))
}

/// The text in ASCII forms and plain arrows, without its thoughts.
pub(super) fn plain_text(reply: &str) -> Result<String, ParseError> {
    let arrow = |c| match c {
        '⬆' | '⇧' | '⇑' => Some('↑'),
        '⬇' | '⇩' | '⇓' => Some('↓'),
        '⬅' | '⇦' | '⇐' => Some('←'),
        '➡' | '⮕' | '⇨' => Some('→'),
        // It only asks for an emoji's colours.
        '\u{fe0f}' => None,
        _ => Some(c),
    };
    without_thoughts(&String::from_iter(to_ascii_forms(reply).chars().filter_map(arrow)))
}

fn without_thoughts(reply: &str) -> Result<String, ParseError> {
    let lower = reply.to_ascii_lowercase();
    let mut kept = String::new();
    // Where the text that is no thought began. `None` within a thought.
    let mut start = Some(0);
    for (at, _) in lower.match_indices('<') {
        let tag =
            |names: [&'static str; 2]| names.into_iter().find(|name| lower[at..].starts_with(name));
        if tag(["<think>", "<thinking>"]).is_some() {
            if let Some(start) = start.take() {
                kept.extend([&reply[start..at], "\n"]);
            }
        } else if let Some(closing) = tag(["</think>", "</thinking>"]) {
            // A prompt may have opened the block.
            if start.replace(at + closing.len()).is_some() {
                kept.clear();
            }
        }
    }
    kept += start.map_or("", |start| &reply[start..]);
    if start != Some(0) && kept.trim().is_empty() {
        return Err(ParseError::new("the reply has only thoughts, and no answer"));
    }
    Ok(kept)
}

/// The text in JSON: a string's, a list's item by item, or that of an object's last labelled field.
pub(super) fn without_json(text: &str, is_label: impl Fn(&str) -> bool) -> Option<String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "*`.".contains(c));
    if text.starts_with(['[', '"']) {
        return flattened(text, 0);
    }
    let fields: HashMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let labelled = fields.iter().filter(|(name, _)| is_label(name));
    flattened(labelled.map(|(_, value)| value.get()).max_by_key(|json| json.as_ptr())?, 0)
}

fn flattened(json: &str, depth: usize) -> Option<String> {
    match json.bytes().next()? {
        b'"' => serde_json::from_str(json).ok(),
        b'[' if depth < DEEPEST => {
            let items = serde_json::from_str::<Vec<&RawValue>>(json).ok()?;
            let items = items.iter().map(|item| flattened(item.get(), depth + 1));
            Some(items.collect::<Option<Vec<_>>>()?.join(",\n"))
        }
        _ => Some(json.into()),
    }
}

pub(super) fn without_latex(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (command, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(piece.len()));
        match command {
            "uparrow" => plain += "↑",
            "downarrow" => plain += "↓",
            "leftarrow" => plain += "←",
            "rightarrow" | "to" | "Rightarrow" => plain += "→",
            "" | "left" | "right" | "quad" | "qquad" => plain += " ",
            _ if command.starts_with("text") || command.starts_with("math") => plain += " ",
            _ => plain.extend(["\\", command]),
        }
        plain += rest;
    }
    plain
}

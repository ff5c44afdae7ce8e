//! The lines of a transcript, in each format.
//!
//! Each function reads from the front of `text` and returns what is left.

use crate::parse::{call, literal, number, spaces};
use crate::{Call, Format, Player};

/// What a line says about a turn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub(super) player: Player,
    pub(super) call: Call,
    pub(super) turn: Option<u64>,
    pub(super) reverses: Option<bool>,
}

#[inline(always)]
pub(super) fn entry(format: Format, text: &[u8]) -> Option<(Entry, &[u8])> {
    match format {
        Format::Text => text_entry(text),
        Format::Csv => csv_entry(text),
        Format::Jsonl => json_entry(text),
    }
}

/// `nPlayers: 5 nRounds: 20`, as players and turns.
pub(super) fn text_header(text: &[u8]) -> Option<(u64, u64)> {
    let (players, text) = number(literal(text, "nPlayers: ")?)?;
    let (turns, text) = number(literal(text, " nRounds: ")?)?;
    end(text).map(|_| (players, turns))
}

/// `turn,player,call`
pub(super) fn csv_header(text: &[u8]) -> Option<&[u8]> {
    let text = separator(name_field(text, "turn")?)?;
    let text = separator(name_field(text, "player")?)?;
    blank(name_field(text, "call")?)
}

/// `P: 2 "Martti Suosalo"`
#[inline(always)]
fn text_entry(text: &[u8]) -> Option<(Entry, &[u8])> {
    let (player, text) = number(literal(text, "P: ")?)?;
    let (call, text) = call_field(text)?;
    Some((Entry { player: Player(player), call, turn: None, reverses: None }, end(text)?))
}

/// `7,2,Martti Suosalo`
#[inline(always)]
fn csv_entry(text: &[u8]) -> Option<(Entry, &[u8])> {
    let (turn, text) = number_field(text)?;
    let (player, text) = number_field(separator(text)?)?;
    let (call, text) = call_field(separator(text)?)?;
    Some((Entry { player: Player(player), call, turn: Some(turn), reverses: None }, blank(text)?))
}

/// `{"turn":7,"player":2,"shout":true,"reverses":false}`, with its keys in any order.
fn json_entry(text: &[u8]) -> Option<(Entry, &[u8])> {
    let (mut turn, mut player, mut shout, mut reverses) = (None, None, None, None);
    let mut text = spaces(text).strip_prefix(b"{")?;
    loop {
        let member = spaces(text);
        let value = |key: &str| spaces(member.strip_prefix(key.as_bytes())?).strip_prefix(b":");
        let rest = None
            .or_else(|| once(&mut turn, number(value("\"turn\"")?)?))
            .or_else(|| once(&mut player, number(value("\"player\"")?)?))
            .or_else(|| once(&mut shout, flag(value("\"shout\"")?)?))
            .or_else(|| once(&mut reverses, flag(value("\"reverses\"")?)?))?;
        match spaces(rest) {
            [b',', rest @ ..] => text = rest,
            [b'}', rest @ ..] => {
                let call = if shout? { Call::Shout } else { Call::Number(turn?) };
                let entry = Entry { player: Player(player?), call, turn: Some(turn?), reverses };
                return Some((entry, end(rest)?));
            }
            _ => return None,
        }
    }
}

/// Keeps the value of a key that has not come before.
fn once<'a, T>(slot: &mut Option<T>, (value, rest): (T, &'a [u8])) -> Option<&'a [u8]> {
    slot.replace(value).is_none().then_some(rest)
}

fn flag(text: &[u8]) -> Option<(bool, &[u8])> {
    let word = |word: &[u8], value| Some((value, spaces(text).strip_prefix(word)?));
    word(b"true", true).or_else(|| word(b"false", false))
}

#[inline(always)]
fn call_field(text: &[u8]) -> Option<(Call, &[u8])> {
    let opened = quote(text);
    let (call, mut text) = call(opened.unwrap_or(text))?;
    while let [b'!' | b'.', rest @ ..] = text {
        text = rest;
    }
    Some((call, close(opened, text)?))
}

#[inline(always)]
fn number_field(text: &[u8]) -> Option<(u64, &[u8])> {
    let opened = quote(text);
    let (number, text) = number(opened.unwrap_or(text))?;
    Some((number, close(opened, text)?))
}

fn name_field<'a>(text: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let opened = quote(text);
    close(opened, literal(opened.unwrap_or(text), name)?)
}

/// A field has two quotes or none.
#[inline(always)]
fn close<'a>(opened: Option<&[u8]>, text: &'a [u8]) -> Option<&'a [u8]> {
    if opened.is_some() { quote(text) } else { Some(text) }
}

#[inline(always)]
fn quote(text: &[u8]) -> Option<&[u8]> {
    if let [b'"', rest @ ..] | [b' ', b'"', rest @ ..] = text {
        return Some(rest);
    }
    match spaces(text) {
        // Editors put in curled quotes, in UTF-8 or in Windows-1252.
        [b'"' | b'\'' | 0x91..=0x94, rest @ ..]
        | [0xE2, 0x80, 0x98 | 0x99 | 0x9C | 0x9D, rest @ ..] => Some(rest),
        _ => None,
    }
}

#[inline(always)]
fn separator(text: &[u8]) -> Option<&[u8]> {
    match spaces(text) {
        [b',' | b';', rest @ ..] => Some(rest),
        rest => text[..text.len() - rest.len()].contains(&b'\t').then_some(rest),
    }
}

/// The end of a line, perhaps after a spreadsheet's empty cells or a Markdown fence.
#[inline(always)]
pub(super) fn blank(mut text: &[u8]) -> Option<&[u8]> {
    while let [b',' | b';' | b'`', rest @ ..] | [b'"', b'"', rest @ ..] = spaces(text) {
        text = rest;
    }
    end(text)
}

/// Spaces, then LF, CRLF, CR or the end of the text.
#[inline(always)]
fn end(text: &[u8]) -> Option<&[u8]> {
    match spaces(text) {
        [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] | rest @ [] => Some(rest),
        _ => None,
    }
}

/// A line of anything, without its ending.
pub(super) fn any(text: &[u8]) -> (&[u8], &[u8]) {
    let len = text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len());
    (&text[..len], end(&text[len..]).unwrap_or_default())
}

//! The lines of a text transcript, with any spacing and in any letter case.
//!
//! Each function reads from the front of `text` and returns what is left.

use core::str::FromStr;

use crate::turn::SHOUT;
use crate::{Call, Player};

/// The error of text that is no [`Call`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a call is a number, or m for Martti Suosalo")]
pub struct ParseCallError;

/// Reads a call as people type it: a number, `m`, `Martti` or `Martti Suosalo`.
///
/// ```
/// # use martti_core::Call;
/// assert_eq!(" 12".parse(), Ok(Call::Number(12)));
/// assert_eq!("M".parse(), Ok(Call::Shout));
/// ```
impl FromStr for Call {
    type Err = ParseCallError;

    fn from_str(text: &str) -> Result<Self, ParseCallError> {
        let text = text.trim();
        match call(text.as_bytes()) {
            Some((call, [])) => Ok(call),
            _ if ["m", "martti"].iter().any(|short| text.eq_ignore_ascii_case(short)) => {
                Ok(Self::Shout)
            }
            _ => Err(ParseCallError),
        }
    }
}

/// The line `nPlayers: 5 nRounds: 20`, as players and turns.
pub(crate) fn header(text: &[u8]) -> Option<(u64, u64)> {
    let (players, text) = number(literal(text, "nPlayers: ")?)?;
    let (turns, text) = number(literal(text, " nRounds: ")?)?;
    line_end(text).map(|_| (players, turns))
}

/// The line `P: 2 "Martti Suosalo"`.
#[inline(always)]
pub(crate) fn turn(text: &[u8]) -> Option<(Player, Call, &[u8])> {
    let (player, text) = number(literal(text, "P: ")?)?;
    let (call, text) = call(literal(text, " \"")?)?;
    Some((Player(player), call, line_end(literal(text, "\"")?)?))
}

/// Spaces, then LF, CRLF, CR or the end of the text.
#[inline(always)]
pub(crate) fn line_end(text: &[u8]) -> Option<&[u8]> {
    match spaces(text) {
        [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] | rest @ [] => Some(rest),
        _ => None,
    }
}

/// A line of anything.
pub(crate) fn any_line(text: &[u8]) -> &[u8] {
    let end = text.iter().position(|byte| b"\r\n".contains(byte));
    end.and_then(|end| line_end(&text[end..])).unwrap_or_default()
}

#[inline(always)]
fn call(text: &[u8]) -> Option<(Call, &[u8])> {
    match number(text) {
        Some((number, rest)) => Some((Call::Number(number), rest)),
        None => literal(text, SHOUT).map(|rest| (Call::Shout, rest)),
    }
}

#[inline(always)]
fn number(text: &[u8]) -> Option<(u64, &[u8])> {
    let text = spaces(text);
    let (mut value, mut rest) = (0_u64, text);
    while let [digit @ b'0'..=b'9', later @ ..] = rest {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        rest = later;
    }
    match text.len() - rest.len() {
        0 => None,
        1..20 => Some((value, rest)),
        // Only so many digits can have overflowed.
        len => Some((str::from_utf8(&text[..len]).ok()?.parse().ok()?, rest)),
    }
}

#[inline(always)]
fn literal<'a>(text: &'a [u8], literal: &str) -> Option<&'a [u8]> {
    text.strip_prefix(literal.as_bytes()).or_else(|| loose_literal(text, literal))
}

#[cold]
fn loose_literal<'a>(text: &'a [u8], literal: &str) -> Option<&'a [u8]> {
    literal.bytes().filter(|&byte| byte != b' ').try_fold(text, |text, wanted| match spaces(text) {
        [found, rest @ ..] if found.eq_ignore_ascii_case(&wanted) => Some(rest),
        // The curled quotes that editors put in.
        [0xE2, 0x80, 0x9C | 0x9D, rest @ ..] if wanted == b'"' => Some(rest),
        _ => None,
    })
}

#[inline(always)]
fn spaces(mut text: &[u8]) -> &[u8] {
    // C2 A0 is the no-break space of text copied from a web page.
    while let [b' ' | b'\t', rest @ ..] | [0xC2, 0xA0, rest @ ..] = text {
        text = rest;
    }
    text
}

//! Numbers, words and calls, with any spacing and in any letter case.
//!
//! Each function reads from the front of `text` and returns what is left.

use core::str::FromStr;

use crate::Call;
use crate::turn::SHOUT;

/// The error of text that is no [`Call`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a call is a number, or m for Martti Suosalo")]
#[non_exhaustive]
pub struct ParseCallError;

/// Reads a call as people type it: a number, `m`, `Martti` or `Martti Suosalo`. Quotes, and
/// punctuation at the end, change nothing.
///
/// ```
/// # use martti_core::Call;
/// assert_eq!(" 12.".parse(), Ok(Call::Number(12)));
/// assert_eq!("Martti Suosalo!".parse(), Ok(Call::Shout));
/// assert!("12 or 13".parse::<Call>().is_err());
/// ```
impl FromStr for Call {
    type Err = ParseCallError;

    fn from_str(text: &str) -> Result<Self, ParseCallError> {
        let around = |c: char| c.is_whitespace() || "\"'“”‘’".contains(c);
        let text = text.trim_start_matches(around);
        let text = text.trim_end_matches(|c| around(c) || ".,!…".contains(c));
        match call(text.as_bytes()) {
            Some((call, [])) => Ok(call),
            _ if ["m", "martti"].iter().any(|short| text.eq_ignore_ascii_case(short)) => {
                Ok(Self::Shout)
            }
            _ => Err(ParseCallError),
        }
    }
}

#[inline(always)]
pub(crate) fn call(text: &[u8]) -> Option<(Call, &[u8])> {
    match spaces(text) {
        text @ [b'0'..=b'9', ..] => number(text).map(|(number, rest)| (Call::Number(number), rest)),
        text => literal(text, SHOUT).map(|rest| (Call::Shout, rest)),
    }
}

#[inline(always)]
pub(crate) fn number(text: &[u8]) -> Option<(u64, &[u8])> {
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
pub(crate) fn literal<'a>(text: &'a [u8], literal: &str) -> Option<&'a [u8]> {
    text.strip_prefix(literal.as_bytes()).or_else(|| loose_literal(text, literal))
}

#[cold]
fn loose_literal<'a>(text: &'a [u8], literal: &str) -> Option<&'a [u8]> {
    literal.bytes().filter(|&byte| byte != b' ').try_fold(text, |text, wanted| match spaces(text) {
        [found, rest @ ..] if found.eq_ignore_ascii_case(&wanted) => Some(rest),
        _ => None,
    })
}

#[inline(always)]
pub(crate) fn spaces(mut text: &[u8]) -> &[u8] {
    // One comparison settles the usual case.
    if let [b'!'..=b'~', ..] = text {
        return text;
    }
    // C2 A0 is the no-break space of text copied from a web page.
    while let [b' ' | b'\t', rest @ ..] | [0xC2, 0xA0, rest @ ..] = text {
        text = rest;
    }
    text
}

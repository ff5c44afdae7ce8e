//! Text above a transcript is passed over, unless it may be a mistyped part of the transcript.

use crate::Format;

/// What a line that could not be read seems meant to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Title,
    Header,
    Turn(Format),
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Word(&'a [u8]),
    Number,
    Colon,
    End,
}

impl Likeness {
    pub(super) fn of(line: &[u8]) -> Self {
        use Token::{Colon, End, Number, Word};

        let count = |names| tokens(line).filter(|token| token.is_one_of(names)).count();
        let mut tokens = tokens(line);
        let opening: [Token<'_>; 7] = core::array::from_fn(|_| tokens.next().unwrap_or(End));
        match opening {
            _ if line.trim_ascii_start().starts_with(b"{") => Self::Turn(Format::Jsonl),
            _ if count(&["nPlayers", "nRounds"]) > 0 => Self::Header,
            [first, Colon | Number, ..] if first.is_one_of(&["P"]) => Self::Turn(Format::Text),
            [first, Number, ..] | [first, Colon, Number, ..] if first.is_one_of(&["Player"]) => {
                Self::Turn(Format::Text)
            }
            [first, Number, ..] | [first, Colon, Number, ..] if first.is_one_of(&["Players"]) => {
                Self::Header
            }
            [Word(_), Colon, Number, Word(_), Colon, Number, End] => Self::Header,
            [Word([_]), Colon, Number, Number, End, ..] => Self::Turn(Format::Text),
            [_, _, _, _, End, ..] if count(&["turn", "player", "call"]) > 1 => Self::Header,
            _ => Self::Title,
        }
    }
}

impl Token<'_> {
    fn is_one_of(self, names: &[&str]) -> bool {
        let Self::Word(word) = self else { return false };
        names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
    }
}

fn tokens(line: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit(), *byte == b':');
    line.chunk_by(move |a, b| kind(a) == kind(b)).filter_map(move |run| match kind(&run[0]) {
        (true, ..) => Some(Token::Word(run)),
        (_, true, _) => Some(Token::Number),
        (.., true) => Some(Token::Colon),
        _ => None,
    })
}

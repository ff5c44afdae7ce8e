//! The turns of a transcript.

use super::line::{self, Entry};
use super::model::{CHUNK, Model};
use super::{CheckError, Settled, Verdict};
use crate::render::Layout;
use crate::{Format, Game, Turn, Turns, Violation};

/// What the opening of a transcript has settled.
#[derive(Debug, Clone, Copy)]
pub(super) struct Terms {
    pub(super) game: Game,
    pub(super) format: Format,
    /// The turn before the transcript's first, which is not past `length`.
    pub(super) played: u64,
    pub(super) length: Option<u64>,
}

#[derive(Debug, Clone)]
pub(super) struct Body {
    terms: Terms,
    due: Turns,
    model: Option<Model>,
    last_turn_line: u64,
}

impl Body {
    pub(super) fn new(terms: Terms) -> Self {
        let due = Turns::new(terms.game, terms.played, terms.length.unwrap_or(u64::MAX));
        Self { terms, due, model: None, last_turn_line: 0 }
    }

    /// Judges whole lines, and counts them in `line`.
    pub(super) fn read(&mut self, line: &mut u64, mut text: &[u8]) -> Result<(), Settled> {
        while !text.is_empty() {
            text = self.compare(line, text);
            text = self.parse(line, text)?;
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Verdict {
        match self.due.clone().next().zip(self.terms.length) {
            Some((due, length)) => Verdict::Broken {
                line: self.last_turn_line,
                violation: Violation::TooShort { due, length },
            },
            None => Verdict::Flawless { turns: self.due.bounds().0 },
        }
    }

    /// Accepts lines in bulk, for as long as they are exactly as we would write them.
    fn compare<'a>(&mut self, line: &mut u64, text: &'a [u8]) -> &'a [u8] {
        if text.len() < CHUNK / 4 {
            return text;
        }
        let (played, last) = self.due.bounds();
        let model = self.model.get_or_insert_with(|| {
            let crlf = text[line::any(text).0.len()..].starts_with(b"\r\n");
            Model::new(self.terms.game, last, Layout { format: self.terms.format, crlf })
        });
        let (lines, rest) = model.strip(played, text);
        if lines > 0 {
            self.due.advance(lines);
            *line += lines;
            self.last_turn_line = *line;
        }
        rest
    }

    /// Judges lines one by one, and enough of them to pay for a comparison that failed.
    #[inline(never)]
    fn parse<'a>(&mut self, line: &mut u64, mut text: &'a [u8]) -> Result<&'a [u8], Settled> {
        let enough = text.len().saturating_sub(2 * CHUNK);
        while text.len() > enough {
            *line += 1;
            let Some((entry, rest)) = line::entry(self.terms.format, text) else {
                let unreadable = CheckError::Unreadable { line: *line, format: self.terms.format };
                text = line::blank(text).ok_or(Err(unreadable))?;
                continue;
            };
            let due = self.due.next();
            let due = Violation::judge(entry.player, entry.call, due, self.due.bounds().1)
                .map_err(|violation| Ok(Verdict::Broken { line: *line, violation }))?;
            if let Some(field) = wrong_field(entry, due) {
                return Err(Err(CheckError::WrongField { line: *line, turn: due.number, field }));
            }
            (self.last_turn_line, text) = (*line, rest);
        }
        Ok(text)
    }
}

#[inline]
fn wrong_field(entry: Entry, due: Turn) -> Option<&'static str> {
    if entry.turn.is_some_and(|turn| turn != due.number) {
        Some("turn")
    } else {
        entry.reverses.is_some_and(|reverses| reverses != due.reverses).then_some("reverses")
    }
}

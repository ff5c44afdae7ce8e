//! What comes before the first turn: a title, then a header.

use super::CheckError;
use super::body::Terms;
use super::line::{self, Entry};
use super::title::Likeness;
use crate::{Format, Game};

#[derive(Debug, Clone)]
pub(super) struct Opening {
    game: Option<Game>,
    length: Option<u64>,
    /// The turn before the transcript's first.
    played: u64,
    /// Known from the header, if there is one.
    format: Option<Format>,
    title_lines: usize,
    last_title_line: u64,
}

impl Opening {
    pub(super) const fn new(game: Option<Game>, played: u64) -> Self {
        Self { game, length: None, played, format: None, title_lines: 0, last_title_line: 0 }
    }

    /// Takes in the first line of `text`, unless that is a turn: then the game can begin.
    pub(super) fn read(&mut self, line: u64, text: &[u8]) -> Result<Option<Terms>, CheckError> {
        let turn = [Format::Text, Format::Csv, Format::Jsonl]
            .into_iter()
            .filter(|&format| self.format.is_none_or(|known| known == format))
            .find_map(|format| Some((line::entry(format, text)?.0, format)));
        match (turn, self.format) {
            (Some((entry, format)), _) => {
                return self.begin(line, entry, format).map(Some);
            }
            _ if line::blank(text).is_some() => {}
            (None, Some(format)) => return Err(CheckError::Unreadable { line, format }),
            (None, None) => self.read_header_or_title(line, text)?,
        }
        Ok(None)
    }

    fn read_header_or_title(&mut self, line: u64, text: &[u8]) -> Result<(), CheckError> {
        if let Some((found, last)) = line::text_header(text) {
            let game = Game::new(found).map_err(|_| CheckError::NoPlayers(line))?;
            if let Some(expected) = self.game.filter(|&expected| expected != game) {
                return Err(CheckError::OtherPlayers { line, found, expected: expected.players() });
            }
            if self.played > 0 && self.played >= last {
                return Err(CheckError::EndsBeforeStart { line, last, first: self.played + 1 });
            }
            (self.game, self.length, self.format) = (Some(game), Some(last), Some(Format::Text));
        } else if line::csv_header(text).is_some() {
            self.format = Some(Format::Csv);
        } else {
            match Likeness::of(line::any(text).0) {
                Likeness::Header => return Err(CheckError::BadHeader(line)),
                Likeness::Turn(format) => return Err(CheckError::Unreadable { line, format }),
                Likeness::Title => {
                    self.title_lines = self.title_lines.saturating_add(1);
                    self.last_title_line = line;
                }
            }
        }
        Ok(())
    }

    fn begin(&self, line: u64, first: Entry, format: Format) -> Result<Terms, CheckError> {
        let game = self.game.ok_or(match format {
            Format::Text => CheckError::NoHeader(line),
            Format::Csv | Format::Jsonl => CheckError::NoPlayersGiven(line),
        })?;
        let expected = self.played + 1;

        // If the first turn is right for a game that began in the title, that was no title.
        let mut turns = game.turns(expected..).take(self.title_lines.saturating_add(1));
        let place = turns.position(|turn| (turn.player, turn.call) == (first.player, first.call));
        if self.format.is_none() && place.is_some_and(|place| place > 0) {
            return Err(CheckError::Unreadable { line: self.last_title_line, format });
        }
        if let Some(found) = first.turn.filter(|&found| found != expected) {
            return Err(CheckError::OtherStart { line, found, expected });
        }
        Ok(Terms { game, format, played: self.played, length: self.length })
    }
}

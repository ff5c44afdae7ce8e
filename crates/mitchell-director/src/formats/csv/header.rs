//! Finds the header of a table, below any title.

use std::io::Cursor;

use crate::formats::error::ReadError;
use crate::formats::line::COLUMNS;

/// How far down the header may be.
const MAX_TITLE_LINES: u64 = 1000;
/// More than a spreadsheet's widest row of empty cells.
pub(super) const MAX_LINE_KIB: usize = 64;
/// What Bridgemate's RoundData calls [`COLUMNS`].
const BRIDGEMATE: [&str; 6] = ["Round", "Table", "NSPair", "EWPair", "LowBoard", "HighBoard"];

pub(super) struct Header {
    pub(super) line: u64,
    /// Its offset in the text.
    pub(super) start: usize,
    pub(super) delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    pub(super) columns: [usize; 6],
    pub(super) omit: Option<usize>,
    /// Bridgemate writes 0 for an absent pair, and keeps several sections in one table.
    pub(super) is_bridgemate: bool,
    pub(super) section: Option<usize>,
}

impl Header {
    /// The first line that names every column.
    pub(super) fn find(text: &str) -> Result<Self, ReadError> {
        let (line, start, delimiter, names) = nearest(text);
        let places = |wanted: &'static str| {
            let names = &names;
            (0..names.len()).filter(move |&place| is_named(&names[place], wanted))
        };
        let has = |names: [&'static str; 6]| names.map(|name| places(name).next().is_some());
        let is_bridgemate = count(has(BRIDGEMATE)) > count(has(COLUMNS));
        let wanted = if is_bridgemate { BRIDGEMATE } else { COLUMNS };

        let missing: Vec<_> = wanted.into_iter().filter(|name| places(name).count() == 0).collect();
        if !missing.is_empty() {
            let (all, missing) = (wanted.join(","), missing.join(", "));
            let cause = format!("expected a header with the columns {all}; missing: {missing}");
            return Err(ReadError::new(line, cause));
        } else if let Some(twice) =
            wanted.into_iter().chain(["omit"]).find(|name| places(name).count() > 1)
        {
            return Err(ReadError::new(line, format!("two columns are named {twice}")));
        }
        Ok(Self {
            line,
            start,
            delimiter,
            columns: wanted.map(|name| places(name).sum()),
            omit: places("omit").next(),
            is_bridgemate,
            section: places("section").next().filter(|_| is_bridgemate),
        })
    }

    /// The first line above the header that says anything.
    pub(super) fn title(&self, text: &str) -> Option<String> {
        let titles = text[..self.start].lines().map(|line| {
            let cells = cells(line, self.delimiter);
            let said: Vec<_> = cells.iter().filter(|cell| !cell.trim().is_empty()).collect();
            let title = said.join(&char::from(self.delimiter).to_string());
            title.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c)).to_owned()
        });
        titles.into_iter().find(|title| !title.is_empty() && !title.starts_with("sep="))
    }
}

/// Whether the text has a line that names most of the columns.
pub(super) fn is_near(text: &str) -> bool {
    named(&nearest(text).3) > COLUMNS.len() / 2
}

/// The first line that names the most columns: its number, offset, delimiter and cells.
fn nearest(text: &str) -> (u64, usize, u8, csv::StringRecord) {
    let (mut nearest, mut most, mut start) = ((1, 0, b',', csv::StringRecord::new()), 0, 0);
    for (line, row) in (1..=MAX_TITLE_LINES).zip(text.split_inclusive('\n')) {
        let may_be = row.len() <= MAX_LINE_KIB << 10 && row.contains(char::is_alphabetic);
        for delimiter in [b',', b';', b'\t'].into_iter().filter(|_| may_be) {
            let names = cells(row, delimiter);
            if named(&names) > most {
                most = named(&names);
                nearest = (line, start, delimiter, names);
            }
        }
        if most == COLUMNS.len() {
            break;
        }
        start += row.len();
    }
    nearest
}

fn named(names: &csv::StringRecord) -> usize {
    let has =
        |wanted: [&str; 6]| wanted.map(|wanted| names.iter().any(|name| is_named(name, wanted)));
    count(has(COLUMNS)).max(count(has(BRIDGEMATE)))
}

fn count(found: [bool; 6]) -> usize {
    found.into_iter().filter(|&found| found).count()
}

/// Letter case, spaces and punctuation change nothing.
fn is_named(heading: &str, name: &str) -> bool {
    let letters =
        |text| str::chars(text).filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    letters(heading).eq(letters(name))
}

fn cells(line: &str, delimiter: u8) -> csv::StringRecord {
    records(line, delimiter).records().next().and_then(Result::ok).unwrap_or_default()
}

pub(super) fn records(text: &str, delimiter: u8) -> csv::Reader<Cursor<&str>> {
    let mut builder = csv::ReaderBuilder::new();
    // Each seek fills the buffer again, so it is small.
    builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(128);
    builder.from_reader(Cursor::new(text))
}

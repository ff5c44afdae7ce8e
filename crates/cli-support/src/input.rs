use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memrchr;

use crate::patient::Patient;
use crate::{Failure, Result};

/// The keys that end standard input at a terminal.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

/// The longest line of a stream, in bytes.
const MAX_LINE: usize = 1 << 16;

/// A text file, or standard input. Read it in one of three ways: [whole](Self::text),
/// [as it is typed](Self::line), or [in bulk](Self::stream).
pub struct Input {
    name: String,
    is_terminal: bool,
    bytes: BufReader<Box<dyn Read>>,
    lines: Lines,
}

/// How far [`Input::line`] has come.
struct Lines {
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    unread: String,
    count: u64,
    after_cr: bool,
}

impl Input {
    /// Opens `path`, where `-` is standard input.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened. This and every other refusal of an input has status 2.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { is_terminal: file.is_terminal(), ..Self::new(name, file) }),
            Err(error) => Err(Failure::Usage(format!("cannot open {name}: {error}"))),
        }
    }

    /// Standard input.
    pub fn stdin() -> Self {
        let input = Self::new("standard input".to_owned(), Patient(io::stdin()));
        Self { is_terminal: io::stdin().is_terminal(), ..input }
    }

    fn new(name: String, bytes: impl Read + 'static) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        let lines = Lines { decoder, unread: String::new(), count: 0, after_cr: false };
        Self { name, is_terminal: false, bytes: BufReader::new(Box::new(bytes)), lines }
    }

    /// Whether a person is typing it.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// A refusal of this input, which names it.
    pub fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Usage(format!("{}: {cause}", self.name))
    }

    fn refuse_long_line(&self, line: u64) -> Failure {
        self.refuse(format_args!("line {line}: longer than the limit of {} KiB", MAX_LINE >> 10))
    }

    /// Reads all the text, in whatever encoding it was saved, with LF for each line ending.
    ///
    /// # Errors
    ///
    /// If reading fails, or there are more than `max_bytes`.
    pub fn text(&mut self, max_bytes: usize) -> Result<String> {
        let mut bytes = Vec::new();
        let read = self.bytes.by_ref().take(max_bytes as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| self.refuse(error))? > max_bytes {
            return Err(
                self.refuse(format_args!("larger than the limit of {} MiB", max_bytes >> 20))
            );
        }
        let mut text = to_utf8(bytes).map_err(|error| self.refuse(error))?;
        let mut after_cr = false;
        text.retain_mut(|byte| {
            let ends_crlf = after_cr && *byte == b'\n';
            after_cr = *byte == b'\r';
            *byte = if after_cr { b'\n' } else { *byte };
            !ends_crlf
        });
        String::from_utf8(text).map_err(|error| self.refuse(error))
    }

    /// The next line and its number, without its ending, as soon as it has arrived. The text is
    /// UTF-8, unless a byte-order mark says otherwise.
    ///
    /// # Errors
    ///
    /// If reading fails, or the line is longer than 64 KiB.
    pub fn line(&mut self) -> Result<Option<(u64, String)>> {
        loop {
            let Lines { decoder, unread, count, after_cr } = &mut self.lines;
            if !unread.is_empty() && std::mem::take(after_cr) && unread.starts_with('\n') {
                unread.remove(0);
            }
            let end = unread.find(['\r', '\n']);
            if end.unwrap_or(unread.len()) > MAX_LINE {
                return Err(self.refuse_long_line(self.lines.count + 1));
            }
            if let Some(end) = end {
                let mut line: String = unread.drain(..=end).collect();
                *after_cr = line.pop() == Some('\r');
                *count += 1;
                return Ok(Some((*count, line)));
            }
            let Some(open) = decoder else { return Ok(None) };
            let bytes = match self.bytes.fill_buf() {
                Ok(bytes) => bytes,
                Err(error) => return Err(self.refuse(error)),
            };
            let ended = bytes.is_empty();
            unread.reserve(open.max_utf8_buffer_length(bytes.len()).unwrap_or(MAX_LINE));
            let (_, read, _) = open.decode_to_string(bytes, unread, ended);
            self.bytes.consume(read);
            if ended {
                *decoder = None;
                unread.extend((!unread.is_empty()).then_some('\n'));
            }
        }
    }

    /// Gives `visit` the text as it arrives, in pieces of whole lines, until it breaks. It
    /// continues with the number of lines that it has seen. The text is UTF-8, unless a byte-order mark says otherwise.
    ///
    /// # Errors
    ///
    /// If reading fails, or a line is longer than 64 KiB.
    pub fn stream(&mut self, mut visit: impl FnMut(&[u8]) -> ControlFlow<(), u64>) -> Result {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let mut text = decoder.utf8_passthru(true).strip_bom(true).build(&mut self.bytes);
        let mut buffer = vec![0; MAX_LINE];
        let (mut kept, mut lines) = (0, 0);
        while kept < MAX_LINE {
            let filled = match text.read(&mut buffer[kept..]) {
                Ok(0) => {
                    if kept > 0 {
                        _ = visit(&buffer[..kept]);
                    }
                    return Ok(());
                }
                Ok(read) => kept + read,
                Err(error) => return Err(self.refuse(error)),
            };
            // A final CR may be half of a CRLF.
            let end =
                memrchr(b'\n', &buffer[..filled]).or_else(|| memrchr(b'\r', &buffer[..filled - 1]));
            if let Some(end) = end {
                match visit(&buffer[..=end]) {
                    ControlFlow::Continue(so_far) => lines = so_far,
                    ControlFlow::Break(()) => return Ok(()),
                }
                buffer.copy_within(end + 1..filled, 0);
            }
            kept = filled - end.map_or(0, |end| end + 1);
        }
        Err(self.refuse_long_line(lines + 1))
    }
}

/// Plain UTF-8 stays in the buffer that it was read into. A byte-order mark overrules the detector.
fn to_utf8(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if str::from_utf8(&bytes).is_ok_and(|text| !text.starts_with('\u{feff}')) {
        return Ok(bytes);
    }
    // The detector is slow, and learns nothing from ASCII.
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\r' | b'\n'));
    let mut telling = lines.filter(|line| !line.is_ascii()).flatten().copied();
    let sample: Vec<u8> = telling.by_ref().take(1 << 18).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, telling.next().is_none());
    let encoding = detector.guess(None, Utf8Detection::Allow);

    let mut text = Vec::with_capacity(bytes.len());
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding)).bom_override(true).build(&*bytes).read_to_end(&mut text)?;
    Ok(text)
}

impl std::fmt::Debug for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;

    use super::*;

    fn pieces(bytes: impl Read + 'static) -> Result<Vec<String>> {
        let mut pieces = Vec::new();
        Input::new("file".into(), bytes).stream(|piece| {
            pieces.push(String::from_utf8_lossy(piece).into_owned());
            ControlFlow::Continue(pieces.concat().lines().count() as u64)
        })?;
        Ok(pieces)
    }

    fn assert_read_alike(text: &str, cut: usize) {
        let marked = format!("\u{feff}{text}");
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for mut bytes in [text.into(), marked.into_bytes(), utf16] {
            let rest = bytes.split_off(cut.min(bytes.len()));
            let arriving = || Cursor::new(bytes.clone()).chain(Cursor::new(rest.clone()));
            let input = || Input::new("file".into(), arriving());
            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            assert_eq!(input().text(1 << 20).unwrap(), plain);
            let mut typed = input();
            let lines = std::iter::from_fn(|| typed.line().unwrap());
            assert!(lines.eq((1..).zip(plain.lines().map(String::from))));

            let pieces = pieces(arriving()).unwrap();
            assert_eq!(pieces.concat(), text);
            for pair in pieces.windows(2) {
                let lone_cr = pair[0].ends_with('\r') && !pair[1].starts_with('\n');
                assert!(pair[0].ends_with('\n') || lone_cr);
            }
        }
    }

    proptest! {
        #[test]
        fn any_encoding_and_line_ending_is_read(text in "[aä \r\n]{1,40}", cut in 0..90_usize) {
            assert_read_alike(&text, cut);
        }
    }

    #[test]
    fn legacy_encodings_are_read_as_meant() {
        for (title, encoding) in [
            ("Café", encoding_rs::WINDOWS_1252),
            ("Tuesday’s pairs – Åbo", encoding_rs::WINDOWS_1252),
            ("Środowy turniej par, Łódź", encoding_rs::WINDOWS_1250),
            ("Парный турнир в среду", encoding_rs::WINDOWS_1251),
            ("水曜日のペア戦", encoding_rs::SHIFT_JIS),
        ] {
            for text in [format!("{title}\nround,table\n1,1\n"), format!("1,1\n{title}")] {
                let bytes = Cursor::new(encoding.encode(&text).0.into_owned());
                assert_eq!(Input::new("file".into(), bytes).text(1 << 20).unwrap(), text);
            }
        }
    }

    #[test]
    fn a_short_line_does_not_wait_for_the_next() {
        struct Silence;
        impl Read for Silence {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("waited for more input")
            }
        }
        for typed in ["\n", "m\n", "m\r"] {
            let line = Input::new("keys".into(), Cursor::new(typed).chain(Silence)).line();
            assert_eq!(line.unwrap(), Some((1, typed.trim().into())));
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let line = pieces(Cursor::new("one\n").chain(io::repeat(b'x')));
        assert!(matches!(line, Err(Failure::Usage(m)) if m.starts_with("file: line 2: longer")));
        let typed = Input::new("file".into(), io::repeat(b'x')).line();
        assert!(matches!(typed, Err(Failure::Usage(m)) if m.starts_with("file: line 1: longer")));
        let file = Input::new("file".into(), io::repeat(b'x')).text(1 << 20);
        assert!(matches!(file, Err(Failure::Usage(m)) if m.ends_with("limit of 1 MiB")));
    }
}

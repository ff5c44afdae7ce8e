use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memrchr};

use crate::{Failure, Result};

/// The longest line of a stream, in bytes.
const MAX_LINE: usize = 1 << 16;

/// A text file, or standard input, decoded as its byte-order mark says.
pub struct Input {
    name: String,
    reader: Box<dyn Read>,
}

impl Input {
    /// Opens `path`, where `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new("standard input".to_owned(), io::stdin()));
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self::new(name, file)),
            Err(error) => Err(Failure::Usage(format!("cannot open {name}: {error}"))),
        }
    }

    fn new(name: String, bytes: impl Read + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self { name, reader: Box::new(text) }
    }

    /// A refusal of this input, which names it.
    pub fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Usage(format!("{}: {cause}", self.name))
    }

    /// Reads all the text, with LF for each line ending, refusing more than `max_bytes` of it.
    pub fn text(&mut self, max_bytes: usize) -> Result<String> {
        let mut bytes = Vec::new();
        let read = self.reader.by_ref().take(max_bytes as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| self.refuse(error))? > max_bytes {
            return Err(
                self.refuse(format_args!("larger than the limit of {} MiB", max_bytes >> 20))
            );
        }
        Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Gives `visit` the text as it arrives, in pieces of whole lines, until it breaks. Memory is
    /// constant.
    pub fn stream(&mut self, mut visit: impl FnMut(&[u8]) -> ControlFlow<()>) -> Result {
        let mut buffer = vec![0; MAX_LINE];
        let (mut kept, mut line) = (0, 1);
        while kept < MAX_LINE {
            let filled = match self.reader.read(&mut buffer[kept..]) {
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
                if visit(&buffer[..=end]).is_break() {
                    return Ok(());
                }
                line += memchr_iter(buffer[end], &buffer[..=end]).count();
                buffer.copy_within(end + 1..filled, 0);
            }
            kept = filled - end.map_or(0, |end| end + 1);
        }
        Err(self
            .refuse(format_args!("line {line}: longer than the limit of {} KiB", MAX_LINE >> 10)))
    }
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
            ControlFlow::Continue(())
        })?;
        Ok(pieces)
    }

    proptest! {
        #[test]
        fn pieces_are_whole_lines_in_any_encoding(text in "[aä \r\n]{1,40}", cut in 0..90_usize) {
            let marked = format!("\u{feff}{text}");
            let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for mut bytes in [text.clone().into_bytes(), marked.into_bytes(), utf16] {
                let rest = bytes.split_off(cut.min(bytes.len()));
                let pieces = pieces(Cursor::new(bytes).chain(Cursor::new(rest))).unwrap();
                prop_assert_eq!(&pieces.concat(), &text);
                for pair in pieces.windows(2) {
                    let lone_cr = pair[0].ends_with('\r') && !pair[1].starts_with('\n');
                    prop_assert!(pair[0].ends_with('\n') || lone_cr);
                }
            }
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let line = pieces(Cursor::new("one\n").chain(io::repeat(b'x')));
        assert!(matches!(line, Err(Failure::Usage(m)) if m.starts_with("file: line 2: longer")));
        let file = Input::new("file".into(), io::repeat(b'x')).text(1 << 20);
        assert!(matches!(file, Err(Failure::Usage(m)) if m.ends_with("limit of 1 MiB")));
    }
}

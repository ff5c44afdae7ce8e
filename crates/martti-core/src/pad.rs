//! Width and alignment for text that is displayed in several pieces.

use core::fmt::{self, Write};

/// Displays `text` as `f` would display a `str`.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    if f.width().is_none() && f.precision().is_none() {
        return f.write_fmt(text);
    }
    let mut buffer = Buffer { bytes: [0; _], len: 0 };
    buffer.write_fmt(text)?;
    f.pad(str::from_utf8(&buffer.bytes[..buffer.len]).map_err(|_| fmt::Error)?)
}

/// Holds the longest text: a violation, with three 20-digit numbers and its reasons.
struct Buffer {
    bytes: [u8; 256],
    len: usize,
}

impl Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.len..self.len + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }
}

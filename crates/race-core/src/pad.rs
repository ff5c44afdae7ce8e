use core::fmt::{self, Alignment, Write};

/// Writes `text` at the formatter's width. `Formatter::pad` would need it in one string.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: impl fmt::Display) -> fmt::Result {
    let mut room = Room(f.width().unwrap_or(0));
    if room.0 > 0 {
        write!(room, "{text}")?;
    }
    let before = match f.align() {
        None | Some(Alignment::Left) => 0,
        Some(Alignment::Center) => room.0 / 2,
        Some(Alignment::Right) => room.0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    write!(f, "{text}")?;
    (before..room.0).try_for_each(|_| f.write_char(fill))
}

/// Counts down the characters written to it.
struct Room(usize);

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.saturating_sub(text.chars().count());
        Ok(())
    }
}

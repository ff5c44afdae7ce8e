use core::fmt::{self, Alignment, Write};

/// Writes `text` to the width that `f` asks for, as `Formatter::pad` would if it were one string.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    let Some(width) = f.width() else { return f.write_fmt(text) };
    let mut length = Length(0);
    length.write_fmt(text)?;
    let spare = width.saturating_sub(length.0);
    let before = match f.align() {
        None | Some(Alignment::Left) => 0,
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Right) => spare,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_fmt(text)?;
    (before..spare).try_for_each(|_| f.write_char(fill))
}

struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}

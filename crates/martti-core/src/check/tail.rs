/// The start of a line that a piece of a transcript left unfinished.
#[derive(Debug, Clone)]
pub(super) struct Tail {
    bytes: [u8; 256],
    /// `None` once it has outgrown the bytes.
    len: Option<usize>,
}

impl Tail {
    pub(super) const EMPTY: Self = Self { bytes: [0; _], len: Some(0) };

    /// Whether a line has begun.
    pub(super) fn is_open(&self) -> bool {
        self.len != Some(0)
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.bytes[..self.len.unwrap_or(0)]
    }

    /// Adds to the line, and says whether all of it still fits.
    pub(super) fn push(&mut self, text: &[u8]) -> bool {
        self.len = self.len.and_then(|len| {
            self.bytes[len..].get_mut(..text.len())?.copy_from_slice(text);
            Some(len + text.len())
        });
        self.len.is_some()
    }
}

//! Rows of numbers, put together faster than `write!` can.

use std::io::{self, Write};

/// For 0 to 9999, its digits and a comma, and in the last byte how many digits there are.
static SHORT: [[u8; 8]; 10_000] = {
    let mut table = [[b','; 8]; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let len = if n == 0 { 1 } else { usize::ilog10(n) as usize + 1 };
        let (mut place, mut rest) = (len, n);
        while place > 0 {
            place -= 1;
            (table[n][place], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        table[n][7] = len as u8;
        n += 1;
    }
    table
};

/// For 0 to 9999, its four digits.
static PADDED: [[u8; 4]; 10_000] = {
    let mut table = [[0; 4]; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        table[n as usize] = (digits | u32::from_le_bytes(*b"0000")).to_le_bytes();
        n += 1;
    }
    table
};

const SIZE: usize = 256 << 10;
/// What one [`Pen`] may write. The longest row is in JSON: six keys and 36 boards to omit.
const ROW: usize = 512;
/// More than any single store.
const SLACK: usize = 64;

/// Gathers rows, and hands them to a writer many at a time.
pub(super) struct Page<'a> {
    buffer: Box<[u8; SIZE + ROW + SLACK]>,
    len: usize,
    out: &'a mut dyn Write,
}

/// Writes one row of a page. Its position is kept in range by a mask, which spares every bounds check.
pub(super) struct Pen<'a> {
    row: &'a mut [u8; ROW + SLACK],
    len: usize,
    page_len: &'a mut usize,
}

impl<'a> Page<'a> {
    #[inline]
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        let buffer = vec![0; SIZE + ROW + SLACK].try_into().expect("it has that length");
        Self { buffer, len: 0, out }
    }

    /// Room for another row.
    #[inline(always)]
    pub(super) fn pen(&mut self) -> io::Result<Pen<'_>> {
        if self.len >= SIZE {
            self.out.write_all(&self.buffer[..std::mem::take(&mut self.len)])?;
        }
        let row = self.buffer[self.len..].first_chunk_mut().ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Pen { row, len: 0, page_len: &mut self.len })
    }

    /// Text of any length.
    pub(super) fn text(&mut self, text: &str) -> io::Result<()> {
        text.as_bytes()
            .chunks(SLACK)
            .try_for_each(|piece| self.pen().map(|mut pen| pen.text(piece)))
    }

    #[inline]
    pub(super) fn finish(self) -> io::Result<()> {
        self.out.write_all(&self.buffer[..self.len])
    }
}

impl Pen<'_> {
    /// How much it has written.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// At most [`SLACK`] bytes.
    #[inline(always)]
    pub(super) fn text(&mut self, text: &[u8]) {
        debug_assert!(self.len + text.len() < ROW);
        self.row[self.len % ROW..][..text.len()].copy_from_slice(text);
        self.len += text.len();
    }

    /// Spaces up to a length, if it is not there yet.
    #[inline(always)]
    pub(super) fn pad_to(&mut self, len: usize) {
        while self.len < len {
            self.text(&[b' '; 16]);
            self.len = self.len.min(len);
        }
    }

    #[inline(always)]
    pub(super) fn number(&mut self, number: u64) {
        match number {
            ..10_000 => self.short(number),
            10_000..100_000_000 => {
                self.short(number / 10_000);
                self.text(&PADDED[(number % 10_000) as usize]);
            }
            _ => self.text(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    #[inline(always)]
    pub(super) fn numbers(&mut self, numbers: impl Iterator<Item = u64>, between: u8) {
        for (index, number) in numbers.enumerate() {
            self.text(&[between][..index.min(1)]);
            self.number(number);
        }
    }

    /// A field of a CSV, which may be empty.
    #[inline(always)]
    pub(super) fn field(&mut self, number: Option<u64>, end: u8) {
        match number {
            Some(number @ ..10_000) if end == b',' => {
                self.short(number);
                self.len += 1;
            }
            _ => {
                if let Some(number) = number {
                    self.number(number);
                }
                self.text(&[end]);
            }
        }
    }

    /// Always stores eight bytes, and lets what follows keep the comma or overwrite the spare ones.
    #[inline(always)]
    fn short(&mut self, number: u64) {
        let entry = &SHORT[number as usize];
        self.text(entry);
        self.len -= entry.len() - usize::from(entry[7]);
    }
}

impl Drop for Pen<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.page_len += self.len;
    }
}

#[test]
fn numbers_are_written_as_display_writes_them() {
    let powers = (4..20).map(|power| 10_u64.pow(power)).flat_map(|n| [n - 1, n, n + 42]);
    let (mut written, mut expected) = (Vec::new(), String::new());
    let mut page = Page::new(&mut written);
    for number in (0..70_000).chain(powers).chain([u64::MAX]) {
        page.pen().unwrap().field(Some(number), b',');
        expected += &format!("{number},");
    }
    page.finish().unwrap();
    assert_eq!(written, expected.as_bytes());
}

//! Rows of numbers, put together faster than `write!` can.

use std::io::{self, Write};

/// The four digits of 0000 to 9999, in the order of little-endian bytes.
static QUADS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        table[n as usize] = digits | ZEROS;
        n += 1;
    }
    table
};
const ZEROS: u32 = u32::from_le_bytes(*b"0000");

const SIZE: usize = 8 << 10;
/// Room for any row. The longest is in JSON: six keys, and six numbers of twenty digits.
const ROW: usize = 256;

/// Gathers rows, and hands them to a writer a few thousand bytes at a time.
pub(crate) struct Page {
    buffer: Box<[u8; SIZE]>,
    len: usize,
}

impl Page {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { buffer: Box::new([0; SIZE]), len: 0 }
    }

    /// Must come before each row.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.len > SIZE - ROW { self.empty_into(out) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn empty_into(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.buffer[..std::mem::take(&mut self.len)])
    }

    #[inline(always)]
    pub(crate) fn text(&mut self, text: &[u8]) {
        self.buffer[self.len..][..text.len()].copy_from_slice(text);
        self.len += text.len();
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, number: u64) {
        match number {
            ..10_000 => self.leading_quad(number),
            10_000..100_000_000 => {
                self.leading_quad(number / 10_000);
                self.text(&QUADS[(number % 10_000) as usize].to_le_bytes());
            }
            _ => self.text(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    /// A field of a CSV, which may be empty.
    #[inline(always)]
    pub(crate) fn field(&mut self, number: Option<u64>, end: u8) {
        if let Some(number) = number {
            self.number(number);
        }
        self.text(&[end]);
    }

    /// Always stores four bytes, and lets what follows overwrite the spare ones.
    #[inline(always)]
    fn leading_quad(&mut self, number: u64) {
        let digits = QUADS[number as usize];
        let zeros = ((digits ^ ZEROS) | 1 << 24).trailing_zeros() / 8;
        self.text(&(digits >> (8 * zeros)).to_le_bytes());
        self.len -= zeros as usize;
    }
}

#[test]
fn numbers_are_written_as_display_writes_them() {
    let powers = (4..20).map(|power| 10_u64.pow(power)).flat_map(|n| [n - 1, n, n + 42]);
    let (mut page, mut written, mut expected) = (Page::new(), Vec::new(), String::new());
    for number in (0..21_000).chain(powers).chain([u64::MAX]) {
        page.make_room(&mut written).unwrap();
        page.field(Some(number), b',');
        expected += &format!("{number},");
    }
    page.empty_into(&mut written).unwrap();
    assert_eq!(written, expected.as_bytes());
}

use std::io::{self, Write};

use super::{HEADER, columns};
use crate::Row;

/// Writes `round,table,ns,ew,first_board,last_board`. A sit-out leaves its boards empty.
pub fn write_csv(rows: impl Iterator<Item = Row>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", HEADER.join(","))?;
    let mut line = CsvLine::default();
    for row in rows {
        out.write_all(line.of(&row, b'\n'))?;
    }
    Ok(())
}

/// Room for six numbers of twenty digits, each with what follows it.
pub(crate) struct CsvLine([u8; 128]);

/// The digits of 0 to 9999, and how many they are. Most numbers take just this one look-up.
static SMALL: [([u8; 4], u8); 10_000] = {
    let mut table = [([0; 4], 0); 10_000];
    let mut n = 0_usize;
    while n < table.len() {
        let len = if n == 0 { 1 } else { n.ilog10() + 1 };
        let digits = u32::from_le_bytes([
            (n / 1000) as u8,
            (n / 100 % 10) as u8,
            (n / 10 % 10) as u8,
            (n % 10) as u8,
        ]);
        table[n] = (((digits | 0x3030_3030) >> (32 - 8 * len)).to_le_bytes(), len as u8);
        n += 1;
    }
    table
};

impl Default for CsvLine {
    fn default() -> Self {
        Self([0; 128])
    }
}

impl CsvLine {
    #[inline]
    pub(crate) fn of(&mut self, row: &Row, end: u8) -> &[u8] {
        let mut len = 0;
        for field in columns(row) {
            match field {
                Some(small @ ..10_000) => {
                    let (digits, count) = SMALL[small as usize];
                    self.0[len..len + 4].copy_from_slice(&digits);
                    len += usize::from(count);
                }
                Some(large) => {
                    let mut buffer = itoa::Buffer::new();
                    let digits = buffer.format(large).as_bytes();
                    self.0[len..len + digits.len()].copy_from_slice(digits);
                    len += digits.len();
                }
                None => {}
            }
            self.0[len] = b',';
            len += 1;
        }
        self.0[len - 1] = end;
        &self.0[..len]
    }
}

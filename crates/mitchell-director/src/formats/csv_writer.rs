use std::io::{self, Write};

use super::page::Page;
use super::{HEADER, columns};
use crate::Row;

/// Writes `round,table,ns,ew,first_board,last_board`. A sit-out leaves its boards empty.
pub fn write_csv(rows: impl Iterator<Item = Row>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", HEADER.join(","))?;
    let mut page = Page::new();
    for row in rows {
        page.make_room(out)?;
        put_csv_row(&mut page, &row, b'\n');
    }
    page.empty_into(out)
}

#[inline(always)]
pub(crate) fn put_csv_row(page: &mut Page, row: &Row, end: u8) {
    // Spelled out, the fields stay in registers; a loop over them takes twice as long.
    let [round, table, ns, ew, first, last] = columns(row);
    page.field(round, b',');
    page.field(table, b',');
    page.field(ns, b',');
    page.field(ew, b',');
    page.field(first, b',');
    page.field(last, end);
}

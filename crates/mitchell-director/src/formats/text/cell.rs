use mitchell_core::{Boards, Pair, Sitting};

use crate::formats::page::Pen;
use crate::schedule::Schedule;
use crate::schedule::row::Row;
use crate::setup::timetable::Computed;

/// What is shown of one table in one round.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) seats: [Option<Pair>; 2],
    pub(super) boards: Shown<'a>,
    pub(super) switched: bool,
    pub(super) shared: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Shown<'a> {
    SitOut,
    Run(Boards),
    /// Whatever this row plays, which may be nothing.
    Played(&'a Row),
}

impl<'a> Cell<'a> {
    #[inline(always)]
    pub(super) fn of_sitting(computed: &Computed, at: Sitting) -> Self {
        let plays = at.pairs().is_some();
        Self {
            seats: [at.north_south, at.east_west],
            boards: if plays { Shown::Run(at.boards) } else { Shown::SitOut },
            switched: false,
            shared: plays && (computed.formula.shares)(&computed.movement, at.round, at.table),
        }
    }

    pub(super) fn of_row(schedule: &Schedule, row: &'a Row) -> Self {
        Self {
            seats: row.seats(),
            boards: row.both().map_or(Shown::SitOut, |_| Shown::Played(row)),
            switched: row.switched,
            shared: schedule.sharing(row).next().is_some(),
        }
    }

    #[inline(always)]
    pub(super) fn put_boards(&self, pen: &mut Pen, sit_out: &[u8]) {
        match self.boards {
            Shown::SitOut => pen.text(sit_out),
            Shown::Run(run) => put_run(pen, run),
            Shown::Played(row) if !row.is_played() => pen.text(b"none"),
            Shown::Played(row) => {
                for (index, &run) in row.played().runs().iter().enumerate() {
                    pen.text(&b","[..index.min(1)]);
                    put_run(pen, run);
                }
            }
        }
    }
}

#[inline(always)]
fn put_run(pen: &mut Pen, run: Boards) {
    pen.number(run.first().0);
    if run.count() > 1 {
        pen.text(b"-");
        pen.number(run.last().0);
    }
}

#[inline(always)]
pub(super) fn put_number(pen: &mut Pen, number: Option<u64>) {
    match number {
        Some(number) => pen.number(number),
        None => pen.text(b"-"),
    }
}

#[inline(always)]
pub(super) fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

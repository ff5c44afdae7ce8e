use std::fmt::Write as _;
use std::io::{self, Write};

use mitchell_core::{Pair, Round, Table};

use crate::{Row, Timetable};

/// The columns of a terminal that a grid may fill before its rounds go on below.
const PAGE: usize = 100;

fn write_heading(timetable: &Timetable, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}: {}", timetable.name(), timetable.outline())
}

/// Writes how the movement runs, then a grid of tables by rounds. It streams, at any size.
pub fn write_grid(timetable: &Timetable, out: &mut impl Write) -> io::Result<()> {
    write_heading(timetable, out)?;
    timetable.explanation().iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;

    let (tables, rounds) = timetable.size();
    let skip = timetable.origin().and_then(|origin| origin.skip_after());
    let digits = |number: u64| number.max(1).ilog10() as usize + 1;
    let highest = match timetable {
        Timetable::Computed(movement) => {
            let last = timetable.at(Round(1), Table(tables));
            last.pairs().chain(movement.phantom()).map(|pair| pair.number).max()
        }
        Timetable::Listed(schedule) => schedule.pairs().iter().map(|pair| pair.number).max(),
    };
    let width = 2 * digits(highest.unwrap_or(0).max(tables).max(timetable.last_board().0)) + 4;
    let margin = "Table ".len() + digits(tables) + 2;
    let bands = rounds.div_ceil((PAGE.saturating_sub(margin + 2) / width).max(1) as u64);
    let per_band = rounds.div_ceil(bands);

    let (mut switched, mut shared) = (false, false);
    let mut line = String::new();
    for first in (1..=rounds).step_by(per_band as usize) {
        let band = (first..=rounds.min(first + per_band - 1)).map(Round);
        let mut write_line = |label: &str, cell: &mut dyn FnMut(Round, &mut String)| {
            line.clear();
            line.push_str(label);
            let mut column = margin;
            for round in band.clone() {
                line.extend(std::iter::repeat_n(' ', column.saturating_sub(line.len())));
                if skip == Some(Round(round.0 - 1)) {
                    line.push_str("| ");
                }
                column = line.len() + width;
                cell(round, &mut line);
            }
            writeln!(out, "{}", line.trim_end())
        };
        write_line("", &mut |_, line| line.clear())?;
        write_line("Round", &mut |round, line| _ = write!(line, "{round}"))?;
        for table in (1..=tables).map(Table) {
            write_line(&format!("Table {table}"), &mut |round, line| {
                let row = timetable.at(round, table);
                let [ns, ew] = [row.north_south, row.east_west].map(number);
                let _ = write!(line, "{ns}v{ew}{}", if row.switched { "*" } else { "" });
                switched |= row.switched;
            })?;
            write_line("", &mut |round, line| match timetable.at(round, table).play() {
                Some(play) => {
                    let is_shared = timetable.is_shared(play);
                    let _ = write!(line, "{}{}", play.boards, if is_shared { "=" } else { "" });
                    shared |= is_shared;
                }
                None => line.push_str("out"),
            })?;
        }
        if band.clone().any(|round| !timetable.away(round).is_empty()) {
            write_line("Sits out", &mut |round, line| {
                let away: Vec<_> = timetable.away(round).iter().map(Pair::to_string).collect();
                line.push_str(&(away.join(",") + " "));
            })?;
        }
    }

    write!(out, "\nEach cell is NS v EW, above their boards.")?;
    let marks =
        [(skip.is_some(), "| skip"), (switched, "* arrow switch"), (shared, "= shared boards")];
    marks.iter().filter(|(used, _)| *used).try_for_each(|(_, mark)| write!(out, "   {mark}"))?;
    writeln!(out)
}

/// Writes some rows of a movement, one a line.
pub fn write_list(
    timetable: &Timetable,
    rows: impl Iterator<Item = Row>,
    out: &mut impl Write,
) -> io::Result<()> {
    write_heading(timetable, out)?;
    writeln!(out, "\nRound  Table    NS    EW  Boards")?;
    let skip = timetable.origin().and_then(|origin| origin.skip_after());
    for row in rows {
        let marks = [
            (skip.is_some_and(|skip| row.round.0 == skip.0 + 1), "after the skip"),
            (row.switched, "arrow switch"),
            (row.play().is_some_and(|play| timetable.is_shared(play)), "shared"),
        ];
        let marks: Vec<_> =
            marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();
        let table = row.table.map_or("-".to_owned(), |table| table.to_string());
        let boards = row.play().map_or("sit out".to_owned(), |play| play.boards.to_string());
        let [ns, ew] = [row.north_south, row.east_west].map(number);
        let line = format!(
            "{:>5}  {table:>5}  {ns:>4}  {ew:>4}  {boards:<7}  {}",
            row.round,
            marks.join(", ")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn number(seat: Option<Pair>) -> String {
    seat.map_or("-".to_owned(), |pair| pair.number.to_string())
}

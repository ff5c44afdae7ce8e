//! A repair in sentences that can be read aloud.

use std::fmt;

use mitchell_core::Board;

use super::{Change, Loss, Repair, Replay, count_boards};
use crate::prose::{counted, list, named, numbered};

/// More tables than this in one round are named together.
const SINGLY: usize = 3;

fn boards(boards: impl IntoIterator<Item = Board>) -> String {
    numbered("board", boards.into_iter().map(|board| board.0))
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.replays.is_empty() {
            writeln!(f, "Already replayed:")?;
            write_replays(f, &self.replays)?;
            writeln!(f)?;
        }
        if let Some(round) = self.void_skip {
            writeln!(f, "Do not skip after round {round}, whatever the cards say.\n")?;
        }
        if self.casualties.is_empty() {
            writeln!(f, "No later table meets a board that its pairs have seen.")?;
        } else {
            self.write_fix(f)?;
        }
        if !self.rematches.is_empty() {
            writeln!(f, "\nPairs who have met will meet again:")?;
        }
        for round in self.rematches.chunk_by(|a, b| a.round == b.round) {
            let tables = numbered("table", round.iter().map(|rematch| rematch.table.0));
            writeln!(f, "  Round {}: {tables}.", round[0].round)?;
        }
        if !self.is_optimal {
            writeln!(f, "\nThe search was cut short, so a better fix may exist.")?;
        }
        writeln!(f, "\nScores and rulings are for the director.")
    }
}

impl Repair {
    fn write_fix(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lost = |losses| counted(count_boards(losses), "board");
        writeln!(f, "If nothing is done, the tables lose {}:", lost(&self.casualties))?;
        // What a fix is about to save needs no detail.
        write_losses(f, &self.casualties, !self.changes.is_empty())?;
        match (self.changes.is_empty(), self.losses.is_empty()) {
            (true, _) => {
                return writeln!(
                    f,
                    "\nNo change allowed saves a board. Play on, and leave those out."
                );
            }
            (_, true) => writeln!(f, "\nTo lose no boards:")?,
            (_, false) => writeln!(f, "\nTo lose only {}:", lost(&self.losses))?,
        }
        self.changes.iter().try_for_each(|change| writeln!(f, "  {change}"))?;
        if !self.losses.is_empty() {
            writeln!(f, "\nStill lost:")?;
        }
        write_losses(f, &self.losses, false)
    }
}

fn write_replays(f: &mut fmt::Formatter<'_>, replays: &[Replay]) -> fmt::Result {
    for round in replays.chunk_by(|a, b| a.round == b.round) {
        if round.len() > SINGLY {
            let pairs = list(round.iter().map(|replay| named(replay.pair)));
            writeln!(f, "  Round {}: {pairs} played boards that they had seen.", round[0].round)?;
            continue;
        }
        for Replay { round, table, pair, boards: again } in round {
            let (pair, again) = (named(*pair), boards(again.iter().copied()));
            writeln!(f, "  Round {round}, table {table}: {pair} played {again} again.")?;
        }
    }
    Ok(())
}

fn write_losses(f: &mut fmt::Formatter<'_>, losses: &[Loss], briefly: bool) -> fmt::Result {
    for round in losses.chunk_by(|a, b| a.round == b.round) {
        if briefly
            && round.len() > SINGLY
            && round
                .iter()
                .all(|loss| loss.boards.len() == round[0].boards.len() && loss.boards.len() > 1)
        {
            let (tables, each) =
                (numbered("table", round.iter().map(|loss| loss.table.0)), round[0].boards.len());
            writeln!(
                f,
                "  Round {}: {tables} each lose {each} boards that a pair there has seen.",
                round[0].round
            )?;
            continue;
        }
        for Loss { round, table, boards: lost, seen_by } in round {
            let (pairs, verb) = (
                list(seen_by.iter().copied().map(named)),
                if seen_by.len() == 1 { "has" } else { "have" },
            );
            writeln!(
                f,
                "  Round {round}, table {table}: {}, which {pairs} {verb} seen.",
                boards(lost.iter().copied())
            )?;
        }
    }
    Ok(())
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skip { after } => {
                write!(f, "After round {after}: East-West skip a table. Boards move as usual.")
            }
            Self::NoSkip { after } => {
                write!(f, "After round {after}: no skip. East-West move up one table.")
            }
            Self::Boards { round, table, pairs, boards: new, instead_of, share_with } => {
                let (pairs, new, old) =
                    (list(pairs.map(named)), boards(new.iter()), boards(instead_of.iter()));
                write!(f, "Round {round}, table {table}: {pairs} play {new}, not {old}.")?;
                if !share_with.is_empty() {
                    write!(
                        f,
                        " Share them with {}.",
                        numbered("table", share_with.iter().map(|table| table.0))
                    )?;
                }
                Ok(())
            }
        }
    }
}

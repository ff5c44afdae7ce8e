//! A repair in sentences that can be read aloud.

use std::fmt;

use mitchell_core::Side;

use super::mishap::USUAL_CHANGES;
use super::outcome::{
    Arrival, Arrows, Change, Loss, Placement, Repair, Replay, SitOut, WayOut, count_boards,
};
use crate::schedule::row::Row;
use crate::words::{self, capitalised, counted, list, named};

/// More tables than this in one round are named together.
const SINGLY: usize = 3;

/// A sentence, and the lines below it.
fn paragraph(heading: impl Into<String>, lines: impl IntoIterator<Item: fmt::Display>) -> String {
    lines.into_iter().fold(heading.into(), |text, line| format!("{text}\n  {line}"))
}

/// The same, unless there are no lines.
fn listing(heading: &str, lines: Vec<impl fmt::Display>) -> Option<String> {
    (!lines.is_empty()).then(|| paragraph(heading, lines))
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let next = self.evening.rounds_over() + 1;
        let rematches = self.rematches.chunk_by(|a, b| a.round == b.round).map(|round| {
            format!("Round {}: {}.", round[0].round, words::tables(round.iter().map(|at| at.table)))
        });
        let before = [
            listing("Already replayed:", replays(&self.replays)),
            (self.skips_made.len() > 1).then(|| {
                format!(
                    "East-West are taken to have skipped after {}.",
                    words::rounds(self.skips_made.clone())
                )
            }),
            self.void_skip
                .map(|round| format!("Do not skip after round {round}, whatever the cards say.")),
            self.stop_after.map(|round| format!("Round {round} is the last.")),
            listing(
                "For a fair ranking, the arrow switches change:",
                self.arrows.iter().map(|at| self.arrows_in_words(at)).collect(),
            ),
            (!self.left.is_empty()).then(|| {
                let verb = if self.left.len() == 1 { "goes" } else { "go" };
                let pairs = capitalised(list(self.left.iter().copied().map(named)));
                format!("{pairs} {verb} home. The rounds already played stand.")
            }),
        ];
        let has_new_roster = self.left.len() + self.late.len() > 0 && next <= self.evening.rounds();
        let after = [
            listing("Sit-outs from now on:", self.sit_outs.iter().map(sit_out).collect())
                .or_else(|| has_new_roster.then(|| "From now on nobody sits out.".to_owned())),
            listing(
                &format!("Lay out the boards again for round {next}:"),
                self.layout.iter().map(|at| self.placement(at)).collect(),
            ),
        ];
        let last = [
            listing("Pairs who have met will meet again:", rematches.collect()),
            (!self.is_optimal)
                .then(|| "The search was cut short, so a better fix may exist.".to_owned()),
            listing("Other ways to go on:", self.other_ways()),
            Some("Scores and rulings are for the director.".to_owned()),
        ];
        let paragraphs = (before.into_iter().flatten())
            .chain(self.late.iter().map(arrival))
            .chain(after.into_iter().flatten())
            .chain(self.fix())
            .chain(last.into_iter().flatten());
        writeln!(f, "{}", paragraphs.collect::<Vec<_>>().join("\n\n"))
    }
}

impl Repair {
    fn fix(&self) -> Vec<String> {
        let lost = |losses| counted(count_boards(losses), "board");
        if self.casualties.is_empty() {
            return vec![paragraph(
                "No later table meets a board that its pairs have seen.",
                self.steps(),
            )];
        }
        let saves = self.lost_boards() < count_boards(&self.casualties);
        let unless = if self.layout.is_empty() { "nothing" } else { "nothing more" };
        let heading = format!("If {unless} is done, the tables lose {}:", lost(&self.casualties));
        // What a fix is about to save needs no detail.
        let damage = paragraph(heading, losses(&self.casualties, saves));
        let heading = match self.lost_boards() {
            _ if !saves => {
                "No change allowed saves a board. Play on, and leave those out.".to_owned()
            }
            0 => "To lose no boards:".to_owned(),
            _ => format!("To lose only {}:", lost(&self.losses)),
        };
        let still = listing("Still lost:", losses(&self.losses, false)).filter(|_| saves);
        [damage, paragraph(heading, self.steps())].into_iter().chain(still).collect()
    }

    /// The changes, with one line for many tables that get all their boards back.
    fn steps(&self) -> Vec<String> {
        let whole = |change: &Change| match *change {
            Change::Restore { round, table, .. } => {
                let still_loses =
                    self.losses.iter().any(|at| (at.round, at.table) == (round, table));
                (!still_loses).then_some((round, table))
            }
            _ => None,
        };
        let round_of = |change: &Change| whole(change).map(|(round, _)| round);
        let runs = self.changes.chunk_by(|a, b| round_of(a) == round_of(b));
        let lines = runs.flat_map(|run| match round_of(&run[0]) {
            Some(round) if run.len() > SINGLY => {
                let tables = words::tables(run.iter().filter_map(whole).map(|(_, table)| table));
                vec![format!("Round {round}, {tables}: leave no boards out after all.")]
            }
            _ => run.iter().map(Change::to_string).collect(),
        });
        lines.collect()
    }

    fn other_ways(&self) -> Vec<String> {
        let saving = |fix: &str, loses: u64| {
            let saved = counted(self.lost_boards().saturating_sub(loses), "more board");
            let lost = if loses == 0 { "none".to_owned() } else { loses.to_string() };
            format!("{fix} would save {saved} and lose {lost}.")
        };
        let usual = (self.usual_loses)
            .map(|loses| saving(&format!("A fix of up to {USUAL_CHANGES} changes"), loses));
        let replan = self.replan_loses.and_then(|loses| match self.usual_loses {
            Some(usual) if usual <= loses => None,
            _ if loses < self.lost_boards() => {
                Some(saving("A full re-plan, with new cards,", loses))
            }
            _ => Some("A full re-plan would save no more boards.".to_owned()),
        });
        let plain = self.ways_out.iter().map(WayOut::to_string);
        usual.into_iter().chain(replan).chain(plain).collect()
    }

    fn arrows_in_words(&self, Arrows { round, switched }: &Arrows) -> String {
        let tables = self.evening.round(*round).iter().filter(|row| row.both().is_some());
        let straight: Vec<_> =
            tables.map(|row| row.table).filter(|at| !switched.contains(at)).collect();
        let switch = match (switched.len(), &straight[..]) {
            (0, _) => "no switch".to_owned(),
            (_, []) => "switch at every table".to_owned(),
            (2.., [table]) => format!("switch at every table but {table}"),
            _ => format!("switch at {} only", words::tables(switched.clone())),
        };
        format!("Round {round}: {switch}.")
    }

    fn placement(&self, Placement { boards, tables, relay_after }: &Placement) -> String {
        let boards = words::boards(boards.clone());
        match (&tables[..], relay_after) {
            ([], Some(after)) => {
                let next = after.0 % u64::from(self.evening.tables()) + 1;
                format!("On the relay between tables {after} and {next}: {boards}.")
            }
            ([], None) => format!("With the director: {boards}."),
            ([table], _) => format!("Table {table}: {boards}."),
            _ => format!("{} share {boards}.", capitalised(words::tables(tables.clone()))),
        }
    }
}

fn arrival(Arrival { pair, roves, route }: &Arrival) -> String {
    let seat = |row: &Row| {
        let side = row.side_of(*pair)?;
        let direction = if side == Side::NorthSouth { "North-South" } else { "East-West" };
        let displaced = row.owner(side).filter(|owner| owner != pair);
        let displaced = displaced.map(|owner| format!(", in place of {}", named(owner)));
        Some(format!("table {}, {direction}{}", row.table, displaced.unwrap_or_default()))
    };
    let stays = route.chunk_by(|a, b| seat(a) == seat(b)).filter_map(|rows| {
        let rounds = words::rounds(rows.iter().map(|row| row.round));
        Some(format!("{}: {}.", capitalised(rounds), seat(&rows[0])?))
    });
    let how = if *roves { "It roves:" } else { "It takes the empty seat:" };
    paragraph(format!("The late pair is {}. {how}", named(*pair)), stays)
}

fn sit_out(SitOut { round, pairs }: &SitOut) -> String {
    let verb = if pairs.len() == 1 { "sits" } else { "sit" };
    format!("Round {round}: {} {verb} out.", list(pairs.iter().copied().map(named)))
}

fn replays(replays: &[Replay]) -> Vec<String> {
    let singly = |Replay { round, table, pair, boards }: &Replay| {
        format!(
            "Round {round}, table {table}: {} played {} again.",
            named(*pair),
            words::boards(boards.clone())
        )
    };
    let rounds = replays.chunk_by(|a, b| a.round == b.round).flat_map(|round| {
        if round.len() <= SINGLY {
            return round.iter().map(singly).collect();
        }
        let pairs = list(round.iter().map(|replay| named(replay.pair)));
        vec![format!("Round {}: {pairs} played boards that they had seen.", round[0].round)]
    });
    rounds.collect()
}

fn losses(losses: &[Loss], briefly: bool) -> Vec<String> {
    let singly = |Loss { round, table, boards, seen_by }: &Loss| {
        let pairs = list(seen_by.iter().copied().map(named));
        let why = match seen_by.len() {
            0 => "are left out to spare other tables".to_owned(),
            1 => format!("{pairs} has seen"),
            _ => format!("{pairs} have seen"),
        };
        format!("Round {round}, table {table}: {}, which {why}.", words::boards(boards.clone()))
    };
    let rounds = losses.chunk_by(|a, b| a.round == b.round).flat_map(|round| {
        let each = round[0].boards.len();
        let is_alike = |loss: &Loss| loss.boards.len() == each && !loss.seen_by.is_empty();
        if !briefly || round.len() <= SINGLY || each < 2 || !round.iter().all(is_alike) {
            return round.iter().map(singly).collect();
        }
        let tables = words::tables(round.iter().map(|loss| loss.table));
        vec![format!(
            "Round {}: {tables} each lose {each} boards that a pair there has seen.",
            round[0].round
        )]
    });
    rounds.collect()
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Skip { after } => {
                format!("After round {after}: East-West skip a table. Boards move as usual.")
            }
            Self::NoSkip { after } => {
                format!("After round {after}: no skip. East-West move up one table.")
            }
            Self::Boards { round, table, pairs, boards, instead_of, share_with } => {
                let (pairs, [new, old]) = (
                    list(pairs.map(named)),
                    [boards, instead_of].map(|set| words::boards(set.iter())),
                );
                let sharing = match share_with[..] {
                    [] => String::new(),
                    _ => format!(" Share them with {}.", words::tables(share_with.clone())),
                };
                format!("Round {round}, table {table}: {pairs} play {new}, not {old}.{sharing}")
            }
            Self::Restore { round, table, boards } => {
                format!(
                    "Round {round}, table {table}: play {} after all.",
                    words::boards(boards.clone())
                )
            }
        })
    }
}

impl fmt::Display for WayOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (way, cost) = match *self {
            Self::StopEarly { after, changes: 0, cost } => {
                (format!("Change nothing else, and stop after round {after}."), cost)
            }
            Self::StopEarly { after, changes, cost } => (
                format!("Make {}, and stop after round {after}.", counted(changes, "change")),
                cost,
            ),
            Self::SkipMitchell { skip_after, after, cost } => (
                format!(
                    "Leave the boards as they lie, and carry on as a skip Mitchell: East-West skip after round {skip_after}, and round {after} is the last."
                ),
                cost,
            ),
        };
        let cost = match cost {
            0 => "Nothing is lost.".to_owned(),
            _ => format!(
                "No table leaves a board out, but {} in all go unplayed.",
                counted(cost, "board")
            ),
        };
        f.pad(&format!("{way} {cost}"))
    }
}

use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Board, LookupError, Pair, Round, Table};
use mitchell_director::{
    Base, BoardSet, Change, Changes, Excerpt, Family, Incident, Mishap, RepairError, Row, Schedule,
    Selection, Setup, SetupError, Unsound, repair,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::model::{self, Seen, meeting};
use crate::{through, written};

/// An evening with mistakes at the tables, as it is played in the room.
#[derive(Debug)]
struct Room {
    family: Family,
    schedule: Schedule,
    mishap: Mishap,
    max_changes: usize,
}

impl Room {
    /// Every round, if East-West skip after these rounds.
    fn grid(&self, skips: &[Round]) -> Vec<Vec<Row>> {
        let mut grid = model::grid(&self.schedule);
        model::reskip(&mut grid, self.schedule.skips(), skips);
        grid
    }

    fn reported_skips(&self) -> BTreeSet<Option<Round>> {
        let skips = self.mishap.incidents.iter().filter_map(|incident| match incident {
            Incident::SkippedAfter(round) => Some(*round),
            _ => None,
        });
        skips.collect()
    }

    /// The skips made, and those due.
    fn skips(&self) -> (Vec<Round>, Vec<Round>) {
        match self.reported_skips() {
            none if none.is_empty() => {
                self.schedule.skips().iter().partition(|&&skip| skip < self.mishap.after)
            }
            reported => (reported.into_iter().flatten().collect(), Vec::new()),
        }
    }

    /// What the pairs have seen, and who has met.
    fn past(&self) -> (Seen, BTreeSet<BTreeSet<Pair>>) {
        let mut grid = self.grid(&self.skips().0);
        for incident in &self.mishap.incidents {
            match *incident {
                Incident::Seated(round, table, pair) => {
                    model::reseat(&mut grid[round.0 as usize - 1], table, pair)
                }
                Incident::Played(round, table, ref boards) => {
                    grid[round.0 as usize - 1][table.0 as usize - 1].boards =
                        boards.iter().copied().collect();
                }
                _ => {}
            }
        }
        let (past, mut seen) = (grid[..self.mishap.after.0 as usize].concat(), Seen::new());
        past.iter().for_each(|row| _ = model::play(&mut seen, row));
        (seen, past.iter().filter_map(meeting).collect())
    }

    fn future(&self, skips: &[Round]) -> Vec<Row> {
        let grid = self.grid(&[&self.skips().0, skips].concat());
        let mut rows = grid[self.mishap.after.0 as usize..].concat();
        rows.retain(|row| row.opponents().is_some());
        rows
    }

    /// The boards lost, unless more tables would be on a set than its copies serve or `cards` have.
    fn lost(&self, mut seen: Seen, cards: &[Row], rows: &[Row]) -> Option<u64> {
        let (mut lost, mut tables) = (0, BTreeMap::<_, usize>::new());
        for row in rows {
            let is_seen = |&board: &Board| row.pairs().any(|pair| seen.contains(&(pair, board)));
            let mut row = row.clone();
            row.omit = row.boards.iter().filter(is_seen).collect();
            lost += row.omit.count();
            model::play(&mut seen, &row);
            *tables.entry((row.round, row.boards.clone())).or_default() +=
                usize::from(row.opponents().is_some());
        }
        let fits = |((round, boards), tables): (&(Round, BoardSet), &usize)| {
            *tables <= 2 * self.schedule.copies() as usize
                || *tables
                    <= cards
                        .iter()
                        .filter(|row| (row.round, &row.boards) == (*round, boards))
                        .count()
        };
        tables.iter().all(fits).then_some(lost)
    }

    /// The fewest boards lost and then the fewest changes, by trying everything.
    fn brute_force(&self) -> (u64, usize) {
        let ((seen, met), (made, due)) = (self.past(), self.skips());
        let rematches = |rows: &[Row]| {
            let mut met = met.clone();
            rows.iter()
                .filter_map(meeting)
                .filter(|pairs| !met.insert(pairs.clone()))
                .filter(|pairs| self.schedule.rovers().iter().all(|rover| !pairs.contains(rover)))
                .collect::<BTreeSet<_>>()
        };
        let mut futures = vec![self.future(&due)];
        let has_skip = matches!(self.family, Family::Web | Family::Bowman)
            && self.schedule.sets().len().is_multiple_of(2);
        if self.family == Family::Mitchell || has_skip && !self.reported_skips().is_empty() {
            let tolerated = rematches(&futures[0]);
            let skips = (self.mishap.after.0..=self.schedule.rounds())
                .map(Round)
                .filter(|skip| !made.contains(skip));
            let others = skips.map(|skip| self.future(&[skip]));
            futures.extend(others.filter(|rows| rematches(rows).is_subset(&tolerated)));
        }
        let best = |cards: &Vec<Row>| self.try_changes(&seen, cards, &mut cards.clone(), 0, 0);
        futures.iter().filter_map(best).min().unwrap()
    }

    fn try_changes(
        &self,
        seen: &Seen,
        cards: &[Row],
        rows: &mut [Row],
        from: usize,
        made: usize,
    ) -> Option<(u64, usize)> {
        let mut best = self.lost(seen.clone(), cards, rows).map(|lost| (lost, made));
        for at in (from..rows.len()).filter(|_| made < self.max_changes) {
            for set in self.schedule.sets().iter().filter(|&set| *set != cards[at].boards) {
                rows[at].boards = set.clone();
                best = best
                    .into_iter()
                    .chain(self.try_changes(seen, cards, rows, at + 1, made + 1))
                    .min();
            }
            rows[at].boards = cards[at].boards.clone();
        }
        best
    }

    fn assert_fix_is_playable_and_no_worse_than_nothing(&self) {
        let fix = repair(&self.schedule, &self.mishap).unwrap();
        let ((mut seen, _), mut skips) = (self.past(), self.skips().1);
        let onward = self.future(&skips);
        let nothing = self.lost(seen.clone(), &onward, &onward).unwrap();
        assert_eq!(
            fix.casualties.iter().map(|loss| loss.boards.len() as u64).sum::<u64>(),
            nothing
        );
        assert!(fix.lost_boards() < nothing || fix.changes.is_empty());

        // Making just the changes that are listed gives the amended rounds.
        for change in &fix.changes {
            match *change {
                Change::Skip { after } => skips.push(after),
                Change::NoSkip { after } => skips.retain(|&skip| skip != after),
                _ => {}
            }
        }
        assert!(skips.len() <= 1 && skips.iter().all(|&skip| skip >= self.mishap.after));
        let cards = self.future(&skips);
        let mut rows = cards.clone();
        for change in &fix.changes {
            if let Change::Boards { round, table, ref boards, .. } = *change {
                rows.iter_mut()
                    .find(|row| (row.round, row.table) == (round, table))
                    .unwrap()
                    .boards = boards.clone();
            }
        }
        assert_eq!(self.lost(seen.clone(), &cards, &rows), Some(fix.lost_boards()));
        for mut row in rows {
            let loss =
                fix.losses.iter().find(|loss| (loss.round, loss.table) == (row.round, row.table));
            row.omit = loss.iter().flat_map(|loss| loss.boards.clone()).collect();
            assert_eq!(fix.evening.at(row.round, row.table).unwrap().to_string(), row.to_string());
            assert!(model::play(&mut seen, &row), "a replay");
        }
    }

    fn assert_fix_equals_brute_force(mut self) {
        let choices = self.future(&[]).len() * self.schedule.sets().len();
        while choices.pow(self.max_changes as u32) > 1500 * self.max_changes.pow(2)
            && self.max_changes > 1
        {
            self.max_changes -= 1;
        }
        self.mishap.max_changes = Changes::UpTo(self.max_changes as u32);
        let fix = repair(&self.schedule, &self.mishap).unwrap();
        let changes =
            fix.changes.iter().filter(|change| matches!(change, Change::Boards { .. })).count();
        assert_eq!(((fix.lost_boards(), changes), fix.is_optimal), (self.brute_force(), true));
    }
}

/// A mistake at one of the `past` rows.
pub fn mistake(
    kind: u8,
    [at, other, side]: [Index; 3],
    past: &[&Row],
    schedule: &Schedule,
) -> Incident {
    let (at, set) = (*at.get(past), other.get(schedule.sets()));
    let neighbours: Vec<_> = past.iter().filter(|row| row.round == at.round).collect();
    match kind {
        0..3 => Incident::Played(at.round, at.table, set.iter().collect()),
        3 => Incident::Played(
            at.round,
            at.table,
            at.boards.iter().skip(1).chain(set.first()).collect(),
        ),
        4 => Incident::Seated(
            at.round,
            at.table,
            *side.get(&other.get(&neighbours).opponents().unwrap()),
        ),
        _ => Incident::SkippedAfter(*side.get(&[None, Some(at.round)])),
    }
}

fn room(
    setup: Setup,
    is_imported: bool,
    after: Index,
    mistakes: Vec<(u8, [Index; 3])>,
    max_changes: u32,
) -> Option<Room> {
    let Base::Family { family, .. } = setup.base else { return None };
    let schedule = setup.schedule().unwrap();
    // Only from four tables and rounds on can a file tell what kind of movement it is.
    let is_imported = is_imported && schedule.tables() >= 4 && schedule.rounds() >= 4;
    let schedule = if is_imported { through(Format::Csv, &schedule) } else { schedule };
    let after = Round(after.index(schedule.rounds().div_ceil(2) as usize) as u64 + 1);
    let past: Vec<_> = schedule.plays().filter(|row| row.round <= after).collect();
    (!past.is_empty() && schedule.rounds() >= 3).then_some(())?;
    let incidents =
        mistakes.into_iter().map(|(kind, places)| mistake(kind, places, &past, &schedule));
    let mishap = Mishap {
        max_changes: Changes::UpTo(max_changes),
        ..Mishap::new(after, incidents.collect())
    };
    repair(&schedule, &mishap).is_ok().then_some(Room {
        family,
        schedule,
        mishap,
        max_changes: max_changes as usize,
    })
}

fn rooms(most_tables: u32, max_changes: u32) -> impl Strategy<Value = Room> {
    let mistakes = prop::collection::vec((0..6_u8, any::<[Index; 3]>()), 1..=3);
    (crate::setups(most_tables), prop::bool::weighted(0.25), any::<Index>(), mistakes)
        .prop_filter_map("it cannot have happened", move |(setup, is_imported, after, mistakes)| {
            room(setup, is_imported, after, mistakes, max_changes)
        })
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..ProptestConfig::default() })]

    #[test]
    fn a_fix_is_playable_and_no_worse_than_nothing(room in rooms(12, 4)) {
        room.assert_fix_is_playable_and_no_worse_than_nothing();
    }

    #[test]
    fn a_fix_equals_brute_force(room in prop_oneof![4 => rooms(6, 4), 1 => rooms(8, 1)]) {
        room.assert_fix_equals_brute_force();
    }
}

pub fn played(round: u64, table: u64, boards: &str) -> Incident {
    Incident::Played(
        Round(round),
        Table(table),
        boards.parse::<BoardSet>().unwrap().iter().collect(),
    )
}

fn of(family: Family, tables: u32) -> Schedule {
    Setup::of(family, tables).schedule().unwrap()
}

#[test]
fn one_wrong_board_costs_only_that_board() {
    let mishap = Mishap {
        max_changes: Changes::UpTo(0),
        ..Mishap::new(Round(2), vec![played(2, 4, "14-16")])
    };
    let fix = repair(&of(Family::Mitchell, 9), &mishap).unwrap();
    let lost: Vec<_> =
        fix.casualties.iter().map(|loss| (loss.round.0, loss.table.0, &loss.boards[..])).collect();
    assert_eq!(lost, [(3, 4, &[Board(16)][..]), (7, 9, &[Board(16)][..])]);
    let rest = written(Format::Csv, Excerpt::from(&fix.evening).only(Selection::ToCome).unwrap());
    assert!(rest.contains("omit\n3,1,") && rest.contains("\n3,4,4,2,16,18,16\n3,5,5,3,19,21,\n"));
}

#[test]
fn a_replay_in_a_finished_round_is_reported_and_no_casualty() {
    let fix = repair(&of(Family::Mitchell, 5), &Mishap::new(Round(5), vec![played(2, 1, "1-3")]))
        .unwrap();
    let replays: Vec<_> =
        fix.replays.iter().map(|at| format!("{} {}", at.round, at.pair)).collect();
    assert_eq!((replays.join(", ").as_str(), fix.casualties.len()), ("2 NS1, 4 EW5", 0));
}

fn report(schedule: &Schedule, after: u64, incident: Incident) -> String {
    repair(schedule, &Mishap::new(Round(after), vec![incident])).unwrap().to_string()
}

#[test]
fn a_wrong_skip_is_set_against_the_cards() {
    let skipped = |tables, round: Option<u64>| {
        report(&of(Family::Mitchell, tables), 3, Incident::SkippedAfter(round.map(Round)))
    };
    assert!(skipped(8, Some(3)).starts_with("Do not skip after round 4,"));
    let in_time = skipped(8, None);
    assert!(in_time.contains("After round 4: East-West skip") && !in_time.contains("Do not"));
    assert!(skipped(9, Some(2)).contains("meet again:\n  Round 9: tables 1-9."));
}

#[test]
fn a_bowman_can_still_make_its_forgotten_skip() {
    let report = report(&of(Family::Bowman, 10), 4, Incident::SkippedAfter(None));
    assert!(report.contains("To lose no boards:\n  After round 4: East-West skip"), "{report}");
}

#[test]
fn a_fix_uses_only_the_copies_that_there_are() {
    let shares = |copies| {
        let bowman =
            Setup { rounds: Some(4), copies, ..Setup::of(Family::Bowman, 7) }.schedule().unwrap();
        report(&bowman, 2, played(2, 4, "1-3")).contains("Share them with table")
    };
    assert_eq!([None, Some(1), Some(2)].map(shares), [true, true, false]);
}

#[test]
fn every_refusal_has_its_cause() {
    let read =
        |rows: &str| Format::Csv.read(&format!("{}{rows}", crate::files::HEADER), "").unwrap();
    let (nine, relay) = (of(Family::Mitchell, 9), of(Family::ShareRelay, 8));
    let half =
        Setup { phantom: "NS9".parse().ok(), ..Setup::of(Family::Mitchell, 9) }.schedule().unwrap();
    let ew3: Pair = "EW3".parse().unwrap();
    let saved =
        repair(&relay, &Mishap::new(Round(2), vec![Incident::Left(ew3), Incident::Relay(None)]))
            .unwrap()
            .evening;
    let skipped = |round: Option<u64>| Incident::SkippedAfter(round.map(Round));
    let at = |after, incidents| Mishap::new(Round(after), incidents);
    let replaying = read("1,1,1,1,1,3\n2,1,1,2,1,3");
    let replay = mitchell_director::check(&replaying).errors[0];

    for (schedule, mishap, error) in [
        (&nine, at(10, vec![]), LookupError::Round(Round(10), Round(9)).into()),
        (&replaying, at(1, vec![]), Unsound::Fault(replay).into()),
        (
            &nine,
            at(3, vec![Incident::StopAfter(Round(2))]),
            RepairError::Setup(SetupError::Rounds(3, 9, 2)),
        ),
        (&read("3,1,1,1,1,3"), at(3, vec![]), RepairError::MissingRounds(vec![Round(1), Round(2)])),
        (&saved, at(1, vec![]), RepairError::AlreadyOver(Round(2))),
        (&nine, at(2, vec![played(3, 1, "1-3")]), RepairError::NotOver(Round(3), Round(2))),
        (&read("1,1,1,1,4,6"), at(1, vec![played(1, 1, "2")]), RepairError::NotInPlay(Board(2))),
        (&half, at(1, vec![played(1, 9, "1-3")]), RepairError::SitOut(Round(1), Table(9))),
        (
            &nine,
            at(1, vec![played(1, 1, "4"), played(1, 1, "5")]),
            RepairError::PlayedTwice(Round(1), Table(1)),
        ),
        (
            &nine,
            at(2, vec![skipped(None), skipped(Some(1))]),
            RepairError::Contradiction("whether East-West skipped"),
        ),
        (&of(Family::Howell, 4), at(2, vec![skipped(None)]), RepairError::NoProcession),
        (&nine, at(2, vec![Incident::Relay(None)]), RepairError::NoRelay),
        (&saved, at(2, vec![Incident::Relay(None)]), RepairError::JustLaidOut),
        (
            &relay,
            Mishap { as_skip_mitchell: true, ..at(5, vec![Incident::Relay(None)]) },
            RepairError::NoSkipMitchell,
        ),
        (&saved, at(3, vec![Incident::Left(ew3)]), RepairError::NotThere(ew3, Round(4))),
        (
            &saved,
            at(3, vec![Incident::Seated(Round(3), Table(1), ew3)]),
            RepairError::NotThere(ew3, Round(3)),
        ),
        (&nine, at(9, vec![Incident::Late]), RepairError::TooLate),
        (
            &nine,
            Mishap { max_changes: Changes::UpTo(21), ..at(1, vec![]) },
            RepairError::Changes(21),
        ),
    ] {
        assert_eq!(repair(schedule, &mishap), Err(error));
    }
}

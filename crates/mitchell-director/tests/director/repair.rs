use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::mitchell_core::{Board, Boards, Family, Pair, Round, Settings, Table};
use mitchell_director::{Change, Incident, Mishap, Play, RepairError, Row, Schedule, repair};
use proptest::prelude::*;
use proptest::sample::Index;

type Seen = BTreeSet<(Pair, Board)>;

/// The evening as it is played in the room, for two winners or a hesitation, unswitched.
struct Room {
    settings: Settings,
    schedule: Schedule,
    mishap: Mishap,
}

impl Room {
    /// Every round, if East-West skip after these rounds.
    fn rows(&self, skips: &[u64]) -> Vec<Row> {
        let mut rows: Vec<Row> = self.settings.build().unwrap().sittings().map(Row::from).collect();
        if !matches!(self.settings.family, Family::DoubleWeave | Family::Hesitation) {
            let mut movers: Vec<_> =
                rows[..self.settings.tables as usize].iter().map(|row| row.east_west).collect();
            for round in rows.chunks_mut(movers.len()) {
                round.iter_mut().zip(&movers).for_each(|(row, &mover)| row.east_west = mover);
                (0..=skips.iter().filter(|&&skip| skip == round[0].round.0).count())
                    .for_each(|_| movers.rotate_right(1));
            }
        }
        rows
    }

    /// The skips made, and those due.
    fn skips(&self) -> (Vec<u64>, Vec<u64>) {
        let reported = self.mishap.incidents.iter().filter_map(|incident| {
            if let Incident::SkippedAfter(round) = incident { Some(*round) } else { None }
        });
        match reported.collect::<BTreeSet<_>>() {
            none if none.is_empty() => self
                .settings
                .build()
                .unwrap()
                .skip_after()
                .iter()
                .map(|round| round.0)
                .partition(|&skip| skip < self.mishap.after.0),
            reported => (reported.into_iter().flatten().map(|round| round.0).collect(), Vec::new()),
        }
    }

    /// What the pairs have seen, and whom they have met.
    fn past(&self) -> (Seen, BTreeSet<[Pair; 2]>) {
        let mut rows = self.rows(&self.skips().0);
        for incident in &self.mishap.incidents {
            if let Incident::Seated(round, table, pair) = *incident {
                let from = rows
                    .iter()
                    .position(|row| row.round == round && row.pairs().any(|other| other == pair))
                    .unwrap();
                let to = rows
                    .iter()
                    .position(|row| (row.round, row.table) == (round, Some(table)))
                    .unwrap();
                if rows[from].east_west == Some(pair) {
                    (rows[from].east_west, rows[to].east_west) = (rows[to].east_west, Some(pair));
                } else {
                    (rows[from].north_south, rows[to].north_south) =
                        (rows[to].north_south, Some(pair));
                }
            }
        }
        let (mut seen, mut met) = (Seen::new(), BTreeSet::new());
        for play in rows.iter().filter_map(Row::play).filter(|play| play.round <= self.mishap.after)
        {
            let instead = self.mishap.incidents.iter().find_map(|incident| match incident {
                Incident::Played(round, table, boards)
                    if (*round, *table) == (play.round, play.table) =>
                {
                    Some(boards.clone())
                }
                _ => None,
            });
            seen.extend(
                instead
                    .unwrap_or(play.boards.iter().collect())
                    .into_iter()
                    .flat_map(|board| play.pairs.map(|pair| (pair, board))),
            );
            met.insert(play.pairs);
        }
        (seen, met)
    }

    fn future(&self, skips: &[u64]) -> Vec<Play> {
        let rows = self.rows(&[&self.skips().0, skips].concat());
        rows.iter().filter_map(Row::play).filter(|play| play.round > self.mishap.after).collect()
    }

    /// The boards lost, unless more than two tables would share a copy.
    fn lost(&self, mut seen: Seen, plays: &[Play]) -> Option<u64> {
        let (mut lost, mut tables) = (0, BTreeMap::<_, u32>::new());
        for play in plays {
            let fresh: Vec<_> = play
                .boards
                .iter()
                .filter(|&board| play.pairs.iter().all(|&pair| !seen.contains(&(pair, board))))
                .collect();
            lost += play.boards.count() - fresh.len() as u64;
            *tables.entry((play.round, play.boards)).or_default() += u32::from(!fresh.is_empty());
            seen.extend(fresh.into_iter().flat_map(|board| play.pairs.map(|pair| (pair, board))));
        }
        tables.values().all(|&tables| tables <= 2 * self.mishap.copies.unwrap()).then_some(lost)
    }

    /// The fewest boards lost and then the fewest changes, by trying everything.
    fn brute_force(&self) -> (u64, usize) {
        let ((seen, met), due) = (self.past(), self.skips().1);
        let rematches = |plays: &[Play]| {
            let mut met = met.clone();
            plays
                .iter()
                .map(|play| play.pairs)
                .filter(|&pairs| !met.insert(pairs))
                .collect::<BTreeSet<_>>()
        };
        let mut futures = vec![self.future(&due)];
        let has_skip = self.settings.build().unwrap().skip_after().is_some();
        let is_skip = |incident: &Incident| matches!(incident, Incident::SkippedAfter(_));
        if self.settings.family == Family::Mitchell
            || has_skip && self.mishap.incidents.iter().any(is_skip)
        {
            let tolerated = rematches(&futures[0]);
            futures.extend(
                (self.mishap.after.0..=self.schedule.rounds())
                    .map(|skip| self.future(&[skip]))
                    .filter(|plays| rematches(plays).is_subset(&tolerated)),
            );
        }
        let sets: BTreeSet<Boards> = self.schedule.plays().map(|play| play.boards).collect();
        futures
            .iter_mut()
            .filter_map(|plays| self.try_changes(&seen, &sets, plays, 0, 0))
            .min()
            .unwrap()
    }

    fn try_changes(
        &self,
        seen: &Seen,
        sets: &BTreeSet<Boards>,
        plays: &mut [Play],
        from: usize,
        made: usize,
    ) -> Option<(u64, usize)> {
        let mut best = self.lost(seen.clone(), plays).map(|lost| (lost, made));
        for at in (from..plays.len()).filter(|_| made < self.mishap.max_changes as usize) {
            let own = plays[at].boards;
            for &set in sets.iter().filter(|&&set| set != own) {
                plays[at].boards = set;
                best = best
                    .into_iter()
                    .chain(self.try_changes(seen, sets, plays, at + 1, made + 1))
                    .min();
            }
            plays[at].boards = own;
        }
        best
    }
}

impl std::fmt::Debug for Room {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?}", self.settings, self.mishap)
    }
}

fn rooms(most_tables: u32, max_changes: u32) -> impl Strategy<Value = Room> {
    let incidents = prop::collection::vec((0..6, any::<[Index; 3]>()), 1..=3);
    let settings = crate::arbitrary::settings(most_tables)
        .prop_map(|settings| Settings { numbering: None, ..settings });
    (settings, any::<Index>(), incidents).prop_filter_map(
        "it cannot have happened",
        move |(settings, after, incidents)| {
            let schedule = crate::unswitched(settings);
            let after = Round(after.index(schedule.rounds().div_ceil(2) as usize) as u64 + 1);
            let all: Vec<_> = schedule.plays().collect();
            let past: Vec<_> = all.iter().filter(|play| play.round <= after).collect();
            if past.is_empty() || schedule.rounds() < 3 {
                return None;
            }
            let incidents = incidents.iter().map(|(kind, [at, other, side])| {
                let (at, other) = (at.get(&past), other.get(&all));
                match kind {
                    0..3 => Incident::Played(at.round, at.table, other.boards.iter().collect()),
                    3 => Incident::Played(
                        at.round,
                        at.table,
                        at.boards.iter().skip(1).chain([other.boards.first()]).collect(),
                    ),
                    4 => Incident::Seated(at.round, at.table, *side.get(&other.pairs)),
                    _ => Incident::SkippedAfter(*side.get(&[None, Some(at.round)])),
                }
            });
            let mut mishap =
                Mishap { after, incidents: incidents.collect(), copies: Some(1), max_changes };
            if let Err(RepairError::Copies(needed)) = repair(&schedule, &mishap) {
                mishap.copies = Some(needed as u32);
            }
            repair(&schedule, &mishap).is_ok().then_some(Room { settings, schedule, mishap })
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..ProptestConfig::default() })]

    #[test]
    fn a_fix_is_playable_and_no_worse_than_nothing(room in rooms(14, 4)) {
        let fix = repair(&room.schedule, &room.mishap).unwrap();
        let (mut seen, _) = room.past();
        let nothing = room.lost(seen.clone(), &room.future(&room.skips().1)).unwrap();
        prop_assert_eq!(fix.casualties.iter().map(|loss| loss.boards.len() as u64).sum::<u64>(), nothing);
        prop_assert!(fix.lost_boards() < nothing || fix.changes.is_empty());
        prop_assert!(fix.rows.iter().all(|row| row.round > room.mishap.after));

        // Making just the changes that are listed gives the amended rounds.
        let mut skips = room.skips().1;
        for change in &fix.changes {
            match *change {
                Change::Skip { after } => skips.push(after.0),
                Change::NoSkip { after } => skips.retain(|&skip| skip != after.0),
                Change::Boards { .. } => {}
            }
        }
        prop_assert!(skips.len() <= 1 && skips.iter().all(|&skip| skip >= room.mishap.after.0));
        let mut plays = room.future(&skips);
        for change in &fix.changes {
            if let Change::Boards { round, table, boards, .. } = *change {
                plays.iter_mut().find(|play| (play.round, play.table) == (round, table)).unwrap().boards = boards;
            }
        }
        prop_assert_eq!(&fix.rows.iter().filter_map(Row::play).collect::<Vec<_>>(), &plays);
        prop_assert_eq!(room.lost(seen.clone(), &plays), Some(fix.lost_boards()));

        for play in plays {
            let omitted = fix.losses.iter().filter(|loss| (loss.round, loss.table) == (play.round, play.table)).flat_map(|loss| &loss.boards);
            for board in play.boards.iter().filter(|board| !omitted.clone().any(|other| other == board)) {
                prop_assert!(play.pairs.iter().all(|&pair| seen.insert((pair, board))), "a replay");
            }
        }
    }

    #[test]
    fn a_fix_equals_brute_force(room in prop_oneof![6 => rooms(6, 2), 2 => rooms(8, 1), 1 => rooms(4, 4)]) {
        let fix = repair(&room.schedule, &room.mishap).unwrap();
        let changes = fix.changes.iter().filter(|change| matches!(change, Change::Boards { .. })).count();
        prop_assert_eq!((fix.lost_boards(), changes), room.brute_force());
        prop_assert!(fix.is_optimal);
    }
}

#[test]
fn one_wrong_board_costs_only_that_board() {
    let played = Incident::Played(Round(2), Table(4), [14, 15, 16].map(Board).to_vec());
    let mishap = Mishap { max_changes: 0, ..Mishap::new(Round(2), vec![played]) };
    let fix = repair(&crate::unswitched(Settings::new(9)), &mishap).unwrap();
    let lost: Vec<_> =
        fix.casualties.iter().map(|loss| (loss.round.0, loss.table.0, &loss.boards[..])).collect();
    assert_eq!(lost, [(3, 4, &[Board(16)][..]), (7, 9, &[Board(16)][..])]);

    let mut csv = Vec::new();
    fix.write_csv(&mut csv).unwrap();
    assert!(String::from_utf8(csv).unwrap().contains("\n3,4,4,2,16,18,16\n3,5,5,3,19,21,\n"));
}

#[test]
fn a_replay_in_a_finished_round_is_reported_and_no_casualty() {
    let played = Incident::Played(Round(2), Table(1), [1, 2, 3].map(Board).to_vec());
    let fix =
        repair(&crate::unswitched(Settings::new(5)), &Mishap::new(Round(5), vec![played])).unwrap();
    let replays: Vec<_> =
        fix.replays.iter().map(|replay| format!("{} {}", replay.round, replay.pair)).collect();
    assert_eq!((replays.join(", ").as_str(), fix.casualties.len()), ("2 NS1, 4 EW5", 0));
}

/// Three tables would be on boards 3-4 in round 5, but the change in round 4 takes one of them off.
#[test]
fn an_earlier_change_can_free_a_copy() {
    let settings = Settings {
        family: Family::Web,
        rounds: Some(5),
        boards_per_round: 2,
        phantom: "NS1".parse().ok(),
        ..Settings::new(6)
    };
    let incidents = [(5, [2, 3]), (4, [5, 6]), (2, [9, 10])]
        .map(|(table, boards)| Incident::Played(Round(1), Table(table), boards.map(Board).into()));
    let mishap =
        Mishap { after: Round(3), incidents: incidents.into(), copies: Some(1), max_changes: 2 };
    let room = Room { settings, schedule: crate::unswitched(settings), mishap };
    assert_eq!(room.brute_force(), (4, 2));
    assert_eq!(repair(&room.schedule, &room.mishap).unwrap().lost_boards(), 4);
}

fn report(settings: Settings, after: u64, skipped: Option<u64>) -> String {
    let mishap = Mishap::new(Round(after), vec![Incident::SkippedAfter(skipped.map(Round))]);
    repair(&crate::unswitched(settings), &mishap).unwrap().to_string()
}

#[test]
fn a_wrong_skip_is_set_against_the_cards() {
    assert!(report(Settings::new(8), 3, Some(3)).starts_with("Do not skip after round 4,"));
    let in_time = report(Settings::new(8), 3, None);
    assert!(in_time.contains("After round 4: East-West skip") && !in_time.contains("Do not"));
    assert!(report(Settings::new(9), 3, Some(2)).contains("meet again:\n  Round 9: tables 1-9."));
}

#[test]
fn a_bowman_can_still_make_its_forgotten_skip() {
    let report = report(Settings { family: Family::Bowman, ..Settings::new(10) }, 4, None);
    assert!(report.contains("To lose no boards:\n  After round 4: East-West skip"), "{report}");
}

//! Whole evenings, saved and loaded between their incidents.

use std::collections::BTreeSet;

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Pair, Round, Table};
use mitchell_director::{
    Change, Changes, Family, Incident, Mishap, Repair, Row, Schedule, Setup, SetupError, Switching,
    WayOut, balance, check, repair,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::model::{self, Seen};
use crate::repair::{mistake, played};
use crate::{ONE_WINNER, through};

/// One call for the director: how many more rounds are over, what happened, and how much may change.
type Call = (u64, Vec<(u8, [Index; 3])>, Changes);

/// What has really happened so far.
#[derive(Default)]
struct Room {
    finished: Vec<Vec<Row>>,
    gone: BTreeSet<Pair>,
}

impl Room {
    fn incident(
        &self,
        kind: u8,
        places: [Index; 3],
        cards: &Schedule,
        after: Round,
    ) -> Option<Incident> {
        let past: Vec<_> = cards.plays().filter(|row| row.round <= after).collect();
        let here: Vec<_> = cards.pairs().iter().filter(|pair| !self.gone.contains(pair)).collect();
        let is_first = self.finished.is_empty();
        Some(match kind {
            _ if past.is_empty() || here.is_empty() => return None,
            0..5 => mistake(kind, places, &past, cards),
            5 if is_first => mistake(kind, places, &past, cards),
            6 => Incident::Left(**places[0].get(&here)),
            7 => Incident::Late,
            8 => Incident::StopAfter(Round(cards.rounds() - 1)),
            9 if is_first => {
                Incident::Relay(*places[0].get(&[None, Some(Table(1)), Some(Table(2))]))
            }
            _ => return None,
        })
    }

    /// Plays the cards up to the mishap, with its mistakes.
    fn play(&mut self, cards: &Schedule, mishap: &Mishap) {
        let new = &model::grid(cards)[self.finished.len()..mishap.after.0 as usize];
        self.finished.extend_from_slice(new);
        let skips = mishap.incidents.iter().filter_map(|incident| match incident {
            Incident::SkippedAfter(round) => Some(*round),
            _ => None,
        });
        let skips: BTreeSet<_> = skips.collect();
        if !skips.is_empty() {
            model::reskip(
                &mut self.finished,
                cards.skips(),
                &Vec::from_iter(skips.into_iter().flatten()),
            );
        }
        for incident in &mishap.incidents {
            if let Incident::Relay(relay) = *incident {
                for row in self.finished.iter_mut().flatten() {
                    let set = row.table.0 + row.round.0 - 2
                        + u64::from(relay.is_some_and(|at| row.table > at));
                    row.boards = cards.sets()[set as usize % cards.sets().len()].clone();
                }
            }
        }
        for incident in &mishap.incidents {
            match *incident {
                Incident::Seated(round, table, pair) => {
                    model::reseat(&mut self.finished[round.0 as usize - 1], table, pair)
                }
                Incident::Played(round, table, ref boards) => {
                    let row = &mut self.finished[round.0 as usize - 1][table.0 as usize - 1];
                    (row.boards, row.omit) = (boards.iter().copied().collect(), Default::default());
                }
                Incident::Left(pair) => _ = self.gone.insert(pair),
                _ => {}
            }
        }
    }

    fn assert_agrees(&self, fix: &Repair, cards: &Schedule) {
        let grid = model::grid(&fix.evening);
        let (past, future) = grid.split_at(self.finished.len());
        let said =
            |rounds: &[Vec<Row>]| rounds.concat().iter().map(Row::to_string).collect::<Vec<_>>();
        assert_eq!(said(past), said(&self.finished));

        let mut seen = Seen::new();
        let replays =
            self.finished.concat().iter().filter(|row| !model::play(&mut seen, row)).count();
        let findings = check(&fix.evening);
        assert_eq!(
            (findings.history.is_empty(), fix.replays.is_empty()),
            (replays == 0, replays == 0)
        );
        assert_eq!(findings.errors, []);
        for row in future.concat().iter().filter(|row| row.opponents().is_some()) {
            let on_these = |of: &Schedule| {
                let rows = &model::grid(of)[row.round.0 as usize - 1];
                rows.iter().filter(|other| other.boards.overlaps(&row.boards)).count()
            };
            assert!(fix.evening.sharing(row).count() < on_these(cards).max(2), "a crowd: {row}");
        }

        let mut lost = 0;
        for row in future.concat() {
            assert!(model::play(&mut seen, &row), "a replay: {row}");
            assert!(row.pairs().all(|pair| !self.gone.contains(&pair)));
            lost += row.omit.count();
        }
        assert_eq!(fix.lost_boards(), lost);
        for late in &fix.late {
            assert!(!cards.pairs().contains(&late.pair) && !late.route.is_empty());
        }
    }
}

fn assert_evening_goes_on(mut cards: Schedule, calls: Vec<Call>) {
    let mut room = Room::default();
    for (more, happenings, max_changes) in calls {
        let after = Round((cards.rounds_over() + more).clamp(1, cards.rounds()));
        let incidents = happenings
            .into_iter()
            .filter_map(|(kind, places)| room.incident(kind, places, &cards, after));
        let mishap = Mishap { max_changes, ..Mishap::new(after, incidents.collect()) };
        let Ok(fix) = repair(&cards, &mishap) else { continue };
        room.play(&cards, &mishap);
        room.assert_agrees(&fix, &cards);

        if let Some(promised) = fix.replan_loses.filter(|_| fix.late.is_empty()) {
            let all = repair(&cards, &Mishap { max_changes: Changes::All, ..mishap }).unwrap();
            assert!(all.lost_boards() <= promised);
        }
        assert_eq!(
            serde_json::from_str::<Repair>(&serde_json::to_string(&fix).unwrap()).unwrap(),
            fix
        );
        cards = through(Format::Json, &fix.evening);
        assert_eq!(cards, fix.evening);
    }
    if cards.plays().count() > 0 {
        crate::files::assert_foreign_formats_read_back(&cards);
    }
}

fn assert_a_late_pair_changes_no_route(cards: &Schedule, after: Index) {
    let after = Round(after.index(cards.rounds() as usize) as u64);
    let fix = repair(cards, &Mishap::new(after, vec![Incident::Late])).unwrap();
    let (late, mut displaced) = (&fix.late[0], BTreeSet::new());
    assert_eq!((late.roves, check(&fix.evening).errors), (cards.phantoms().is_empty(), Vec::new()));
    assert!(late.roves || late.pair == cards.phantoms()[0]);
    for (old, new) in model::grid(cards).concat().iter().zip(model::grid(&fix.evening).concat()) {
        assert_eq!((old.switched, &old.boards), (new.switched, &new.boards));
        for (old, new) in [(old.north_south, new.north_south), (old.east_west, new.east_west)] {
            assert!(
                old == new || new == Some(late.pair) && old.is_none_or(|old| displaced.insert(old))
            );
        }
    }
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let happenings = prop::collection::vec((0..10_u8, any::<[Index; 3]>()), 0..=3);
    let changes =
        prop::sample::select(vec![Changes::None, Changes::UpTo(2), Changes::UpTo(4), Changes::All]);
    prop::collection::vec((0..3_u64, happenings, changes), 2..5)
}

proptest! {
    #[test]
    fn an_evening_goes_on_through_any_incidents(cards in crate::schedules(8), calls in calls()) {
        assert_evening_goes_on(cards, calls);
    }

    #[test]
    fn a_late_pair_changes_no_route(setup in crate::setups(9), after: Index) {
        assert_a_late_pair_changes_no_route(&setup.schedule().unwrap(), after);
    }
}

fn mend(cards: &Schedule, after: u64, incidents: &[Incident], max_changes: Changes) -> Repair {
    repair(cards, &Mishap { max_changes, ..Mishap::new(Round(after), incidents.to_vec()) }).unwrap()
}

fn of(family: Family, tables: u32) -> Schedule {
    Setup::of(family, tables).schedule().unwrap()
}

#[test]
fn an_incident_that_was_only_recorded_can_be_fixed_later() {
    for (cards, after, incident) in [
        (of(Family::Mitchell, 12), 2, played(2, 7, "25-27")),
        (of(Family::Bowman, 10), 4, Incident::SkippedAfter(None)),
    ] {
        let at_once = mend(&cards, after, std::slice::from_ref(&incident), Changes::default());
        let recorded = mend(&cards, after, &[incident], Changes::None);
        assert!(recorded.changes.is_empty() && recorded.lost_boards() > 0);
        let later = mend(&recorded.evening, after, &[], Changes::default());
        assert_eq!(model::plays(&later.evening), model::plays(&at_once.evening));
    }
}

#[test]
fn a_mistake_that_is_taken_back_frees_its_boards() {
    let recorded = mend(&of(Family::Mitchell, 9), 2, &[played(2, 4, "16-18")], Changes::None);
    let corrected = mend(&recorded.evening, 2, &[played(2, 4, "13-15")], Changes::default());
    assert_eq!(model::plays(&corrected.evening), model::plays(&of(Family::Mitchell, 9)));
    assert!(corrected.to_string().contains("Round 3, table 4: play boards 16-18 after all."));
}

#[test]
fn a_replan_stands_when_the_evening_is_opened_again() {
    let replanned = mend(&of(Family::ShareRelay, 8), 4, &[Incident::Relay(None)], Changes::All);
    let again = mend(&replanned.evening, 4, &[], Changes::default());
    assert_eq!((again.changes, again.evening), (Vec::<Change>::new(), replanned.evening));
}

#[test]
fn skips_that_were_reported_are_remembered() {
    let skipped = |round| Incident::SkippedAfter(Some(Round(round)));
    let early = mend(&of(Family::Mitchell, 10), 3, &[skipped(3)], Changes::None).evening;
    let twice = mend(&early, 5, &[skipped(5)], Changes::None);
    assert_eq!(twice.evening.skips(), [Round(3), Round(5)]);
    assert!(twice.to_string().contains("skipped after rounds 3 and 5"));
    assert_eq!(mend(&early, 3, &[skipped(2)], Changes::None).evening.skips(), [Round(2)]);
}

#[test]
fn a_save_does_not_make_two_skips_of_a_late_one() {
    let (cards, late) = (of(Family::Mitchell, 8), [Incident::SkippedAfter(Some(Round(5)))]);
    let saved = mend(&cards, 5, &[], Changes::default()).evening;
    let [direct, resumed] = [cards, saved].map(|from| mend(&from, 6, &late, Changes::default()));
    assert_eq!(resumed.evening.skips(), [Round(5)]);
    assert_eq!(model::plays(&resumed.evening), model::plays(&direct.evening));
}

#[test]
fn a_rovers_rematch_does_not_forbid_a_skip() {
    let roving = mend(&of(Family::Mitchell, 8), 2, &[Incident::Late], Changes::default()).evening;
    let fix = mend(&roving, 5, &[Incident::SkippedAfter(None)], Changes::default());
    assert_eq!((fix.lost_boards(), fix.rematches.len()), (0, 1));
    assert_eq!(fix.changes, [Change::Skip { after: Round(5) }]);
}

#[test]
fn recording_a_missed_skip_points_to_the_usual_fix() {
    let missed = mend(&of(Family::Mitchell, 8), 4, &[Incident::SkippedAfter(None)], Changes::None);
    assert_eq!((missed.void_skip, missed.usual_loses), (None, Some(0)));
    let report = missed.to_string();
    assert!(report.contains("4 changes would save 72 more boards") && !report.contains("re-plan"));
    let later = mend(&missed.evening, 4, &[], Changes::default()).to_string();
    assert!(later.contains("Round 5, tables 1-8: leave no boards out after all."), "{later}");
}

#[test]
fn the_room_is_told_when_the_rover_goes_home() {
    let arrival = mend(&of(Family::Mitchell, 7), 2, &[Incident::Late], Changes::default());
    let gone =
        mend(&arrival.evening, 3, &[Incident::Left(arrival.late[0].pair)], Changes::default());
    assert!(gone.to_string().contains("From now on nobody sits out."));
}

#[test]
fn a_name_that_could_mean_two_pairs_is_refused() {
    let leaves = |cards: &Schedule, name: &str| {
        repair(cards, &Mishap::new(Round(2), vec![Incident::Left(name.parse().unwrap())])).is_ok()
    };
    // Pair 2 starts North-South, but it is pair 4 that starts North-South at table 2.
    assert_eq!(["NS2", "2"].map(|name| leaves(&of(Family::Howell, 4), name)), [false, true]);
    assert!(leaves(&of(Family::Hesitation, 7), "NS2"));
}

#[test]
fn stopping_early_chooses_the_switches_again() {
    let cards =
        Setup { numbering: ONE_WINNER, ..Setup::of(Family::Mitchell, 9) }.schedule().unwrap();
    let fix = mend(&cards, 5, &[Incident::StopAfter(Round(8))], Changes::default());
    let switched = |bits: u64| {
        let rounds = (6..=8).filter(|round| bits >> (round - 6) & 1 == 1).map(Round).collect();
        Setup {
            rounds: Some(8),
            switching: Switching::Rounds(rounds),
            ..Setup::from(cards.clone())
        }
    };
    let fairest = (0..8)
        .map(|bits| balance(&switched(bits).schedule().unwrap()).unwrap().qf)
        .fold(0.0, f64::max);
    assert_eq!(
        (fix.evening.rounds(), balance(&fix.evening).unwrap().qf, fix.arrows.len()),
        (8, fairest, 1)
    );
}

#[test]
fn the_ways_out_lose_no_boards() {
    let cards = of(Family::ShareRelay, 8);
    let mishap = Mishap::new(Round(2), vec![Incident::Relay(None)]);
    let way = WayOut::SkipMitchell { skip_after: Round(4), after: Round(7), cost: 24 };
    assert_eq!(repair(&cards, &mishap).unwrap().ways_out, [way]);
    let skipping = repair(&cards, &Mishap { as_skip_mitchell: true, ..mishap }).unwrap();
    assert_eq!(model::plays(&skipping.evening), model::plays(&of(Family::Mitchell, 8)));

    assert_eq!(skipping.layout, []);

    let cards = of(Family::Mitchell, 8);
    let early = Incident::SkippedAfter(Some(Round(2)));
    let ways = mend(&cards, 5, std::slice::from_ref(&early), Changes::default()).ways_out;
    assert_eq!(ways, [WayOut::StopEarly { after: Round(6), changes: 0, cost: 24 }]);
    let sooner = [early, Incident::StopAfter(Round(6))];
    assert_eq!(mend(&cards, 5, &sooner, Changes::None).lost_boards(), 0);

    // Four changes and 21 boards would be a high price for six.
    let small = mend(&of(Family::Mitchell, 7), 2, &[played(2, 3, "1-3")], Changes::default());
    assert_eq!((small.lost_boards(), small.ways_out), (6, Vec::new()));
}

#[test]
fn options_leave_the_finished_rounds_alone() {
    let evening = Setup::from(
        mend(&of(Family::Hesitation, 7), 3, &[played(2, 1, "7-9")], Changes::None).evening,
    );
    for setup in [
        Setup { phantom: "3".parse().ok(), ..evening.clone() },
        Setup { rover: true, ..evening.clone() },
        Setup { boards_per_round: Some(2), ..evening.clone() },
        Setup { switching: Switching::Rounds(vec![Round(3)]), ..evening.clone() },
    ] {
        assert!(matches!(setup.schedule(), Err(SetupError::UnderWay(_))));
    }
    assert_eq!(Setup { rounds: Some(2), ..evening }.schedule(), Err(SetupError::Rounds(3, 8, 2)));
}

//! Options work alike on a family, on its file, and on a movement that is too large to list.

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{self as core, Numbering, Round, Settings};
use mitchell_director::{
    Base, Excerpt, Family, Phantom, Schedule, Selection, Setup, SetupError, Switching, Timetable,
    balance,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::model::plays;
use crate::{ONE_WINNER, through, written};

fn qf(schedule: &Schedule) -> String {
    format!("{:.2}", balance(schedule).unwrap().qf)
}

fn assert_options_apply_to_a_file(setup: Setup) {
    let bare = Setup {
        rounds: setup.rounds,
        switching: Switching::Usual,
        ..Setup::on(setup.base.clone())
    };
    let bare = through(Format::Json, &bare.schedule().unwrap());
    let generated = setup.schedule().unwrap();
    // A file with one winner keeps its switches unless it is given others.
    let switching = match &setup.switching {
        Switching::Usual if bare.has_one_winner() && setup.phantom.is_some() => Switching::Simple,
        given => given.clone(),
    };
    let read = Setup { base: Base::Schedule(Box::new(bare)), switching, ..setup };
    assert_eq!(read.schedule(), Ok(generated));
}

/// Sets of 37 boards make any movement too large to list, so it is computed.
fn assert_computed_and_listed_agree(settings: Settings, at: Index) {
    let setup = |size| Setup {
        boards_per_round: Some(size),
        switching: Switching::None,
        ..Setup::new(settings)
    };
    let [listed, computed] = [36, 37].map(|size| setup(size).build().unwrap());
    assert!(listed.schedule().is_ok() && computed.schedule().is_err());

    let row = at.get(&listed.rows().collect::<Vec<_>>()).clone();
    let (pair, set) = (row.pairs().next().unwrap(), row.boards.last().unwrap().0 / 36);
    let shown = |timetable: &Timetable, size: u64| {
        let board = core::Board(set * size);
        let selections = [
            Selection::All,
            Selection::Pair(pair),
            Selection::Table(row.table),
            Selection::Board(board),
        ];
        let parts = selections.map(|selection| Excerpt::from(timetable).only(selection).unwrap());
        let lists = parts.map(|part| written(Format::Text, part));
        let tables = parts.map(|part| written(Format::Csv, part));
        // With its runs of boards masked, all that is said about the rows must be the same.
        let masked = |text: &String| {
            let rows = text.lines().skip_while(|line| !line.starts_with("Round"));
            let words =
                rows.flat_map(str::split_whitespace).map(|word| match word.split_once('-') {
                    Some((first, last)) if first.parse::<u64>().is_ok() => {
                        format!(
                            "{}{}",
                            first.parse::<u64>().unwrap() / size,
                            last.trim_start_matches(char::is_numeric)
                        )
                    }
                    _ => word.to_owned(),
                });
            let mut words: Vec<_> = words.collect();
            words.sort();
            words.retain(|word| {
                word.contains(['v', '='])
                    || word.contains(char::is_alphabetic)
                        && !["Round", "Table"].contains(&word.as_str())
            });
            words
        };
        let seats = |text: &String| {
            text.lines().map(|line| line.split(',').take(4).collect()).collect::<Vec<String>>()
        };
        let rows = [
            timetable.at(row.round, row.table).unwrap(),
            timetable.find(row.round, pair).unwrap().unwrap(),
        ];
        let rows = rows.into_iter().chain(timetable.who(row.round, board).unwrap());
        let rows: Vec<_> = rows
            .map(|row| {
                (row.table, row.north_south, row.east_west, row.boards.last().unwrap().0 / size)
            })
            .collect();
        let entry = written(Format::Ebuscore, timetable).lines().skip(2).collect::<String>();
        (lists.each_ref().map(masked), tables.each_ref().map(seats), rows, entry)
    };
    assert_eq!(shown(&listed, 36), shown(&computed, 37));
}

proptest! {
    #[test]
    fn json_keeps_everything(setup in crate::setups(14)) {
        let schedule = setup.schedule().unwrap();
        prop_assert_eq!(Setup::from(through(Format::Json, &schedule)).schedule(), Ok(schedule));
    }

    #[test]
    fn options_apply_to_a_file_as_to_its_family(setup in crate::setups(12)) {
        assert_options_apply_to_a_file(setup);
    }

    #[test]
    fn computed_and_listed_agree(settings in crate::arbitrary::settings(24), at: Index) {
        assert_computed_and_listed_agree(settings, at);
    }

    #[test]
    fn listed_rows_are_the_formulas(settings in crate::arbitrary::settings(14)) {
        let sittings = settings.build().unwrap().sittings().map(|at| (at.north_south, at.east_west, at.boards.into()));
        let schedule = crate::unswitched(settings);
        prop_assert!(schedule.rows().map(|row| (row.north_south, row.east_west, row.boards.clone())).eq(sittings));
    }
}

#[test]
fn every_formula_is_in_the_registry() {
    for family in core::Family::ALL {
        assert_eq!(Family::from(family).name(), family.name());
    }
    assert!(Family::ALL.iter().all(|&family| serde_json::json!(family) == family.name()));
}

#[test]
fn one_winner_has_switches_by_every_path() {
    let settings = Settings { numbering: ONE_WINNER, ..Settings::new(9) };
    let converted = Schedule::try_from(settings.build().unwrap()).unwrap();
    assert_eq!(
        (qf(&converted).as_str(), Setup::new(settings).schedule()),
        ("93.90", Ok(converted))
    );
}

#[test]
fn the_switches_of_any_family_are_replaced_in_its_csv() {
    for (family, tables) in
        [(Family::Hesitation, 7), (Family::DoubleWeave, 8), (Family::Mitchell, 8)]
    {
        let with = |switching, base: &Setup| {
            Setup { switching, numbering: ONE_WINNER, ..base.clone() }.schedule().unwrap()
        };
        let generated = Setup::of(family, tables);
        for before in [Switching::Simple, Switching::Best] {
            let read = Setup::from(through(Format::Csv, &with(before, &generated)));
            for after in [Switching::None, Switching::Rounds(vec![Round(7)])] {
                assert_eq!(plays(&with(after.clone(), &read)), plays(&with(after, &generated)));
            }
        }
    }
}

#[test]
fn copies_end_the_sharing_of_a_web_from_a_file() {
    for (tables, rounds, copies) in [(14, 9, 2), (19, 13, 3), (30, 13, 4), (13, 8, 3)] {
        let web =
            Setup { rounds: Some(rounds), copies: Some(copies), ..Setup::of(Family::Web, tables) };
        let generated = web.schedule().unwrap();
        let read = through(Format::Ebuscore, &generated);
        let shares = |of: &Schedule| of.plays().filter(|row| of.sharing(row).count() > 0).count();
        let laid_out =
            Setup { copies: Some(copies), ..Setup::from(read.clone()) }.schedule().unwrap();
        assert_eq!((shares(&generated), shares(&laid_out), shares(&read) > 0), (0, 0, true));
    }
}

#[test]
fn an_option_that_cannot_work_says_why() {
    let file = |family, tables| {
        Setup::from(through(Format::Csv, &Setup::of(family, tables).schedule().unwrap()))
    };
    let (howell, mitchell) = (file(Family::Howell, 4), file(Family::Mitchell, 5));
    let offset = |ew_offset| Some(Numbering::OneWinner { ew_offset });
    let irregular =
        Format::Csv.read(&format!("{}1,1,1,1,1,3\n2,1,2,2,3,4", crate::files::HEADER), "");
    for (setup, error) in [
        (Setup { rounds: Some(8), ..howell.clone() }, SetupError::Rounds(1, 7, 8)),
        (Setup { rover: true, ..howell.clone() }, SetupError::NoPlaceToRove),
        (
            Setup { numbering: Some(Numbering::TwoWinners), ..howell.clone() },
            SetupError::BothDirections,
        ),
        (Setup { numbering: offset(Some(20)), ..howell }, SetupError::NoOffset),
        (
            Setup { boards_per_round: Some(2), ..irregular.unwrap().into() },
            SetupError::IrregularSets,
        ),
        (Setup { copies: Some(0), ..mitchell.clone() }, SetupError::Copies(1)),
        (
            Setup { rover: true, phantom: Some(Phantom::Best), ..mitchell.clone() },
            SetupError::RoverAndPhantom,
        ),
        (Setup::of(Family::Howell, 21), SetupError::HowellTables(21)),
    ] {
        assert_eq!(setup.schedule(), Err(error));
    }
    let ambiguous = Setup { phantom: Some(Phantom::Number(3)), ..mitchell }.schedule().unwrap_err();
    assert!(ambiguous.to_string().ends_with("write NS3 or EW3"));
    let rounds = Setup { rounds: Some(6), ..Setup::of(Family::Howell, 3) }.schedule().unwrap_err();
    assert_eq!(rounds.to_string(), "howell with 3 tables plays 4 to 5 or 10 rounds, not 6");
}

#[test]
fn look_ups_can_be_sent_to_other_threads() {
    let timetable = Setup::of(Family::Mitchell, 5).build().unwrap();
    let schedule = timetable.schedule().unwrap();
    let (rows, who) = (timetable.rows(), timetable.who(Round(1), core::Board(1)).unwrap());
    let (listed, part) = (schedule.rows(), Excerpt::from(schedule).rows());
    let counts = std::thread::scope(|scope| {
        scope
            .spawn(move || [rows.count(), who.count(), listed.count(), part.count()])
            .join()
            .unwrap()
    });
    assert_eq!(counts, [25, 1, 25, 25]);
}

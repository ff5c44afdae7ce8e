use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Round, Settings};
use mitchell_director::{
    Excerpt, Family, Incident, Mishap, Pack, Schedule, Selection, Setup, Warning, Winners, balance,
    check, repair,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::model::plays;
use crate::{through, written};

pub const HEADER: &str = "round,table,ns,ew,first_board,last_board\n";

fn csv(rows: &str) -> Schedule {
    Format::Csv.read(&format!("{HEADER}{rows}"), "").unwrap()
}

fn warnings(schedule: &Schedule) -> Vec<String> {
    check(schedule).warnings.iter().map(Warning::to_string).collect()
}

#[test]
fn csv_as_spreadsheets_save_it() {
    let schedule = crate::unswitched(Settings { phantom: "EW2".parse().ok(), ..Settings::new(5) });
    let clean = written(Format::Csv, &schedule);
    let (header, body) = clean.split_once('\n').unwrap();
    let each_line = |change: &dyn Fn(&str) -> String| {
        clean.lines().map(|line| change(line) + "\n").collect::<String>()
    };
    for text in [
        clean.replace(',', ";").replace('\n', "\r\n"),
        clean.replace(',', " \t"),
        format!("Tuesday pairs,,\n,,\n{}\n,,,,,\n", clean.to_uppercase().replace('_', " ")),
        format!("{header}\n{}", body.lines().rev().collect::<Vec<_>>().join("\n\n")),
        each_line(&|line| line.split(',').rev().map(|field| format!("\"{field}\",")).collect()),
        each_line(&|line| format!("\"a note, with\"\" marks\",{line}")),
        format!("{header}\n{}", body.replace("1,", "1.0,")),
        format!("{header}\n{}", body.replace("2,", "2.00E+00,")),
        format!("{clean}\nPrepared by Ann\nTotal,,,,,15\n\u{1a}"),
        format!("{}\u{1a}", clean.trim_end()),
        each_line(&|line| format!("{line},\"two\nlines\"")),
    ] {
        assert_eq!(plays(&Format::Csv.read(&text, "").unwrap()), plays(&schedule), "{text}");
    }
    for (title, name) in
        [("Tuesday\u{1b} pairs;;", "Tuesday pairs"), (r#""Ann's ""Cup""",,"#, r#"Ann's "Cup""#)]
    {
        assert_eq!(Format::Csv.read(&format!("{title}\n{clean}"), "file").unwrap().name(), name);
    }
}

#[test]
fn broken_files_name_their_line_and_cause() {
    for (rows, message) in [
        ("", "line 1: no row below the header"),
        ("1,1,1,1,1,3\n\n\r\n1,x,2,2,4,6", "line 5: table must be a whole number, not \"x\""),
        ("1,1,1,1,1,3\n1,1,2,2,4,6", "line 3: round 1, table 1 is already on line 2"),
        ("1,1,1,1,1,3\n1,1,1,1,3,4", "line 3: round 1, table 1 is already on line 2"),
        ("1,1,1,1,1,3,\"near door\n1,2,2,2,4,6,\n2,1,1,2,4,6,", "line 2: a quote opens here"),
        ("1,1,1,1,1,3\n\"1,2,2,2,4,6", "line 3: a quote opens here"),
        ("1,1,1,1,1,30\n1,1,1,1,31,40", "line 3: 40 boards a round is past the limit"),
        ("1,1,1,1,3,1", "line 2: last_board 1 comes before"),
        ("1,1,1,1,1,37", "line 2: 37 boards a round is past the limit of 36"),
        ("4000000000,1,1,1,1,3", "line 2: round is 4000000000, past the limit of 100"),
        ("1,1,1,1", "line 2: first_board is empty"),
        ("1,1,1,,1,3", "line 2: ew is empty"),
        ("1,1,0,1,1,3", "line 2: ns is 0"),
    ] {
        let error = Format::Csv.read(&format!("{HEADER}{rows}"), "").unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(
        Format::Csv
            .read("title\nround,table,ns,ew\n", "")
            .unwrap_err()
            .to_string()
            .ends_with("missing: first_board, last_board")
    );

    for (text, message) in [
        ("Name", "line 1: expected a movement's name here"),
        ("Name\n1,4000000000,3,3,1,0", "line 2: tables is 4000000000, past the limit"),
        ("Name\n3,1,3,3,1,0\n1,1,1", "line 2: type 3 is for individuals, and only pairs"),
        ("Name\n5,1,3,3,1\n1,1,1", "line 2: type 5 is for teams, and only pairs"),
        ("Name\n1,1,3,3,1\n1,1,1", "line 2: expected 6 numbers"),
        ("Name\n1,2,6,3,1,0\n1,1,1\n\nNext", "line 2: 2 tables are declared, but only 1"),
        ("Name\n1,1,3,3,1,0\n1,1,1\n2,2,2", "line 4: line 2 declares 1 tables"),
        ("Name\n1,1,3,3,2,0\n1,1,1,1,2", "line 3: expected 6 numbers"),
        ("Name\n1,1,3,3,2,0\n1,1,1,1,x,2", "line 3: ew must be a whole number"),
    ] {
        let error = Format::Ebuscore.read(text, "").unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_checker_names_each_kind_of_trouble() {
    let rows = "1,1,1,2,1,3\n1,2,3,4,4,6\n2,1,1,2,3,5\n2,2,3,1,7,9";
    let findings = check(&Format::Csv.read(&format!("{HEADER}{rows}"), "").unwrap());
    let said: Vec<_> = findings
        .errors
        .iter()
        .map(ToString::to_string)
        .chain(findings.warnings.iter().map(ToString::to_string))
        .collect();
    let expected = [
        "pair 1 is at both table 1 and table 2 in round 2",
        "pair 1 plays board 3 in round 1 and again in round 2",
        "pair 2 plays board 3 in round 1 and again in round 2",
        "pair 1 and pair 2 meet in rounds 1 and 2",
        "boards are played unequally often: 1 to 2 times",
        "pair 2, pair 3 and pair 4 play under 70% of the 9 boards in play: as few as 3",
    ];
    assert_eq!((said, findings.missing_skip), (expected.map(String::from).to_vec(), None));
}

#[test]
fn a_missing_skip_is_recognised() {
    let row = |k: u64, t: u64| {
        format!(
            "{},{},{},{},{set},{set}\n",
            k + 1,
            t + 1,
            t + 1,
            (t + 6 - k) % 6 + 1,
            set = (t + k) % 6 + 1
        )
    };
    let rows: String = (0..5).flat_map(|k| (0..6).map(move |t| row(k, t))).collect();
    let findings = check(&Format::Csv.read(&format!("{HEADER}{rows}"), "").unwrap());
    assert_eq!((findings.errors.len(), findings.missing_skip), (12, Some(Round(3))));
}

#[test]
fn gaps_in_a_file_are_named() {
    let five = written(Format::Csv, &Setup::of(Family::Mitchell, 5).schedule().unwrap());
    let no_third: String = five
        .lines()
        .filter(|line| !line.starts_with("3,"))
        .map(|line| line.to_owned() + "\n")
        .collect();
    assert_eq!(
        warnings(&Format::Csv.read(&no_third, "").unwrap())[0],
        "there are no rows for round 3"
    );
    let mistyped = Format::Csv.read(&five.replace("\n2,2,", "\n2,22,"), "").unwrap();
    assert_eq!(warnings(&mistyped), ["nobody ever sits at tables 6-21"]);
    assert_eq!(
        warnings(&csv("1,1,1,1,1,3\n2,1,1,2,,"))[0],
        "in round 2 there are no boards for table 1"
    );
}

#[test]
fn omitted_boards_are_not_played() {
    let text =
        format!("{},omit\n1,1,1,1,1,3,\n2,1,1,2,2,5,\"2, 3\"\n3,1,1,3,5,6,5.0", HEADER.trim());
    let schedule = Format::Csv.read(&text, "").unwrap();
    let played: Vec<_> = schedule.rows().map(|row| row.played().to_string()).collect();
    assert_eq!((played.join(" ").as_str(), check(&schedule).errors), ("1-3 4-5 6", Vec::new()));
    assert_eq!(through(Format::Csv, &schedule), schedule);
    let stray = Format::Csv.read(&text.replace("5.0", "9"), "").unwrap_err();
    assert!(stray.to_string().starts_with("line 4: omit has board 9"));
}

#[test]
fn bridgemate_sections_are_entries() {
    let text = "Section,Table,Round,NSPair,EWPair,LowBoard,HighBoard\n\
                2,1,1,1,1,1,2\n1,1,1,1,1,1,3\n1,2,1,0,2,4,6\n1,1,2,1,2,4,6\n1,2,2,0,1,0,0\n";
    let sections: Vec<_> = Format::Csv.entries(text, "Final").map(Result::unwrap).collect();
    let sizes: Vec<_> =
        sections.iter().map(|at| (at.name(), at.pairs().len(), at.plays().count())).collect();
    assert_eq!(sizes, [("Final, section 1", 3, 2), ("Final, section 2", 2, 1)]);
    assert_eq!(sections[0].phantoms()[0].to_string(), "NS2");
    let mistyped = Format::Csv.read(&text.replace("\n2,1,1,", "\n#REF!,1,1,"), "").unwrap_err();
    assert!(mistyped.to_string().starts_with("line 2: Section must be"));
}

#[test]
fn ebuscore_as_people_keep_it() {
    let schedule = Setup::of(Family::Mitchell, 5).schedule().unwrap();
    let clean = written(Format::Ebuscore, &schedule);
    for text in [
        clean.replace("5-table Mitchell", "5T 5R 15B"),
        format!("{clean}Checked in 2024\r\nThe end\r\n"),
        format!("{}\u{1a}", clean.trim_end()),
        format!("{clean}\u{1a}"),
    ] {
        assert_eq!(plays(&Format::Ebuscore.read(&text, "").unwrap()), plays(&schedule), "{text}");
    }
}

#[test]
fn ebuscore_is_written_again_as_it_was_read() {
    for entry in [
        "Switched\n2,3,9,3,3,6\n1,4,1,1,6,2,5,1,3\n2,5,2,2,4,3,6,2,1\n3,6,3,3,5,1,4,3,2",
        "Waiting East-West\n1,3,6,3,2,3\n1,1,1,1,3,2\n2,2,2,2,1,1\n3,3,0,3,2,0",
        "Rover\n1,4,9,3,2,8\n1,1,1,4,3,2\n2,2,2,2,1,3\n3,3,3,3,2,1\n4,4,0,1,1,0",
    ] {
        let again = written(Format::Ebuscore, &Format::Ebuscore.read(entry, "").unwrap());
        assert_eq!(again.replace('\r', "").trim(), entry);
    }
}

#[test]
fn a_waiting_table_with_boards_is_pointed_out() {
    let entry = "Rover\n1,4,9,3,3,0\n1,1,1,1,3,2,4,2,3\n2,2,2,2,1,3,2,3,1\n3,3,3,4,2,1,3,1,2\n4,4,1,3,4,2,1,4,3";
    let schedule = Format::Ebuscore.read(entry, "").unwrap();
    assert_eq!(
        warnings(&schedule)[0],
        "table 4 looks like a rover's waiting table, where EW4 does not exist"
    );
    let without =
        Setup { phantom: "EW4".parse().ok(), ..Setup::from(schedule) }.schedule().unwrap();
    assert!(!warnings(&without).concat().contains("waiting"));
}

pub fn assert_foreign_formats_read_back(schedule: &Schedule) {
    let from_csv = through(Format::Csv, schedule);
    assert_eq!(plays(&from_csv), plays(schedule));
    for source in [schedule, &from_csv] {
        let mut entry = Vec::new();
        if let Err(refusal) = Format::Ebuscore.write(source, &mut entry) {
            let size = source.boards_per_round().map(u64::from);
            assert!(entry.is_empty() && refusal.to_string().contains("but in round"));
            assert!(
                source.rounds_over() > 0
                    || source.plays().any(|row| Some(row.played().count()) != size
                        || row.boards.runs().len() > 1
                        || !row.boards.last().unwrap().0.is_multiple_of(row.boards.count()))
            );
            continue;
        }
        let entry = String::from_utf8(entry).unwrap();
        let cells = entry.lines().skip(2).flat_map(|line| line.split(',').enumerate());
        assert!(cells.filter(|(at, _)| at % 3 < 2).all(|(_, pair)| pair != "0"), "{entry}");
        let twice = entry.repeat(2);
        for read in Format::Ebuscore.entries(&twice, "").map(Result::unwrap) {
            assert_eq!(
                (plays(&read), check(&read).errors.len()),
                (plays(schedule), check(&from_csv).errors.len()),
                "{entry}"
            );
        }
    }
}

/// Where a file can tell, what is worked out from rows is what the generator stated.
fn assert_conduct_is_inferred(schedule: &Schedule) {
    let winners = Some(schedule.winners());
    let read = through(Format::Csv, schedule);
    let read =
        Schedule::from_rows("", read.rows().cloned(), winners, 1.try_into().unwrap()).unwrap();
    if schedule.rounds() < 4 || schedule.tables() < 4 {
        return;
    }
    assert!(read.stationary().eq(schedule.stationary()));
    assert_eq!(
        (read.skips(), read.rovers(), read.phantoms()),
        (schedule.skips(), schedule.rovers(), &read.phantoms()[..schedule.phantoms().len()])
    );
    let is_hosted = |table| schedule.stationary().any(|host| host.1 == table);
    let switches = |of: &Schedule| {
        let hosted = of.plays().filter(|row| is_hosted(row.table));
        hosted.map(|row| row.switched).collect::<Vec<_>>()
    };
    assert_eq!(switches(&read), switches(schedule));
}

fn assert_parts_agree_with_the_whole(schedule: &Schedule, at: Index) {
    let row = *at.get(&schedule.plays().collect::<Vec<_>>());
    let (pair, board) = (row.north_south.unwrap(), row.boards.last().unwrap());
    assert_eq!(schedule.find(row.round, pair), Ok(Some(row)));
    assert!(schedule.who(row.round, board).unwrap().any(|other| other == row));
    let part = |selection| Excerpt::from(schedule).only(selection).unwrap().rows();
    let all = || schedule.rows().cloned();
    assert!(part(Selection::Pair(pair)).eq(all().filter(|at| at.side_of(pair).is_some())));
    assert!(part(Selection::Table(row.table)).eq(all().filter(|at| at.table == row.table)));
    assert!(part(Selection::Board(board)).eq(all().filter(|at| at.played().contains(board))));
}

/// Whatever is read can be used in every way, or is refused: nothing panics.
pub fn assert_is_usable(schedule: &Schedule) {
    let is_sound = check(schedule).errors.is_empty();
    assert_eq!(is_sound, balance(schedule).is_ok());
    assert_eq!(is_sound, Pack::new(schedule).write(&mut Vec::new()).is_ok());
    assert_eq!(&through(Format::Json, schedule), schedule);
    Format::ALL.iter().for_each(|format| _ = format.write(schedule, &mut Vec::new()));
    let after = Round(schedule.rounds_over().max(1));
    let some_pair = schedule.pairs().first().copied().map(Incident::Left);
    let incidents = [Incident::SkippedAfter(Some(Round(1))), Incident::Late, Incident::Relay(None)];
    for incident in incidents.into_iter().chain(some_pair) {
        if let Ok(fix) = repair(schedule, &Mishap::new(after, vec![incident])) {
            assert_eq!(
                (check(&fix.evening).errors, fix.to_string().is_empty()),
                (Vec::new(), false)
            );
        }
    }
    let base = Setup::from(schedule.clone());
    let two = Some(mitchell_director::mitchell_core::Numbering::TwoWinners);
    for setup in [
        Setup { rover: true, copies: Some(2), ..base.clone() },
        Setup { numbering: crate::ONE_WINNER, phantom: "best".parse().ok(), ..base.clone() },
        Setup { numbering: two, boards_per_round: Some(2), rounds: Some(2), ..base },
    ] {
        let edited = setup.schedule();
        assert!(!is_sound || edited.iter().all(|edited| check(edited).errors.is_empty()));
    }
}

fn assert_mangled_files_are_refused_or_usable(
    schedule: &Schedule,
    edits: &[(Index, usize, String)],
) {
    for format in [Format::Csv, Format::Ebuscore] {
        let mut text: Vec<char> = written(format, schedule).chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + removed).min(text.len()), inserted.chars());
        }
        let text = String::from_iter(text);
        for entry in format.entries(&text, "") {
            match entry {
                Err(error) => {
                    assert!((1..=text.lines().count() as u64).contains(&error.line().unwrap()))
                }
                Ok(schedule) => assert_is_usable(&schedule),
            }
        }
    }
}

#[test]
fn directions_that_never_mix_have_two_winners() {
    let unswitched =
        Setup { switching: mitchell_director::Switching::None, ..Setup::new(Settings::new(9)) };
    let numbering =
        Some(mitchell_director::mitchell_core::Numbering::OneWinner { ew_offset: Some(20) });
    let read = through(Format::Csv, &Setup { numbering, ..unswitched }.schedule().unwrap());
    assert_eq!(read.winners(), Winners::Two);
    let merged = Setup { numbering: crate::ONE_WINNER, ..Setup::from(read) }.schedule().unwrap();
    assert_eq!(merged.pairs().last().unwrap().to_string(), "29");
    assert_eq!(format!("{:.2}", balance(&merged).unwrap().qf), "93.90");
}

proptest! {
    #[test]
    fn foreign_formats_read_back(schedule in crate::schedules(12)) {
        assert_foreign_formats_read_back(&schedule);
    }

    #[test]
    fn conduct_is_inferred(setup in crate::setups(12)) {
        assert_conduct_is_inferred(&setup.schedule().unwrap());
    }

    #[test]
    fn parts_agree_with_the_whole(schedule in crate::schedules(12), at: Index) {
        assert_parts_agree_with_the_whole(&schedule, at);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn mangled_files_are_refused_or_usable(
        schedule in crate::schedules(5),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, "[0-9]|[0-9,;\n\" é-]{0,2}|9{3,30}"), 1..4),
    ) {
        assert_mangled_files_are_refused_or_usable(&schedule, &edits);
    }
}

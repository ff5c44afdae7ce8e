use mitchell_director::formats::{read_csv, read_ebuscore, write_csv, write_ebuscore, write_grid};
use mitchell_director::mitchell_core::{Round, Settings};
use mitchell_director::{
    Incident, Mishap, Pack, Play, Schedule, Selection, Timetable, balance, check, repair,
};
use proptest::prelude::*;
use proptest::sample::Index;

const HEADER: &str = "round,table,ns,ew,first_board,last_board\n";

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn csv(schedule: &Schedule) -> String {
    written(|out| write_csv(schedule.rows(), out))
}

fn ebuscore(schedule: &Schedule) -> String {
    written(|out| write_ebuscore(&Timetable::Listed(schedule.clone()), out))
}

fn plays(schedule: &Schedule) -> Vec<Play> {
    schedule.plays().collect()
}

/// Files that a release wrote must open in every later one: never change these.
#[test]
fn released_files_open() {
    let from_csv = read_csv(include_str!("../data/released-0.1.csv"), "").unwrap();
    let entries: Vec<_> =
        read_ebuscore(include_str!("../data/released-0.1.txt")).map(Result::unwrap).collect();
    assert_eq!(plays(&from_csv), plays(&entries[0]));
    let sizes: Vec<_> = entries
        .iter()
        .map(|entry| {
            (entry.tables(), entry.pairs().len(), entry.plays().count(), entry.has_one_winner())
        })
        .collect();
    assert_eq!(sizes, [(5, 11, 25, false), (4, 7, 9, false), (3, 5, 8, true)]);
}

#[test]
fn csv_as_spreadsheets_save_it() {
    let schedule = crate::unswitched(Settings { phantom: "EW2".parse().ok(), ..Settings::new(5) });
    let clean = csv(&schedule);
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
    ] {
        assert_eq!(plays(&read_csv(&text, "").unwrap()), plays(&schedule), "{text}");
    }
    assert_eq!(
        read_csv(&format!("Tuesday\u{1b} pairs;;\n{clean}"), "file").unwrap().name(),
        "Tuesday pairs"
    );
}

#[test]
fn broken_files_name_their_line_and_cause() {
    for (rows, message) in [
        ("", "line 1: no row below the header"),
        ("1,1,1,1,1,3\n\n\r\n1,x,2,2,4,6", "line 5: table must be a whole number, not \"x\""),
        ("1,1,1,1,1,3\n1,1,2,2,4,6", "line 3: round 1, table 1 is already on line 2"),
        ("1,1,1,1,3,1", "line 2: last_board 1 comes before"),
        ("1,1,1,1,1,37", "line 2: 37 boards a round is past the limit of 36"),
        ("4000000000,1,1,1,1,3", "line 2: round is 4000000000, past the limit of 100"),
        ("1,1,1,1", "line 2: first_board is empty"),
        ("1,1,1,,1,3", "line 2: ew is empty"),
        ("1,1,0,1,1,3", "line 2: ns is 0"),
    ] {
        let error = read_csv(&format!("{HEADER}{rows}"), "").unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(
        read_csv("title\nround,table,ns,ew\n", "")
            .unwrap_err()
            .to_string()
            .ends_with("missing: first_board, last_board")
    );

    for (text, message) in [
        ("Name", "line 1: expected a movement's name here"),
        ("Name\n1,4000000000,3,3,1,0", "line 2: tables is 4000000000, past the limit"),
        ("Name\n1,1,3,3,1\n1,1,1", "line 2: expected 6 numbers"),
        ("Name\n1,2,6,3,1,0\n1,1,1\n\nNext", "line 2: 2 tables are declared, but only 1"),
        ("Name\n1,1,3,3,1,0\n1,1,1\n2,2,2", "line 4: line 2 declares 1 tables"),
        ("Name\n1,1,3,3,2,0\n1,1,1,1,2", "line 3: expected 6 numbers"),
        ("Name\n1,1,3,3,2,0\n1,1,1,1,x,2", "line 3: ew must be a whole number"),
    ] {
        let error = read_ebuscore(text).next().unwrap().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_checker_names_each_kind_of_trouble() {
    let rows = "1,1,1,2,1,3\n1,2,3,4,4,6\n2,1,1,2,3,5\n2,2,3,1,7,9";
    let findings = check(&read_csv(&format!("{HEADER}{rows}"), "").unwrap());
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
    let findings = check(&read_csv(&format!("{HEADER}{rows}"), "").unwrap());
    assert_eq!((findings.errors.len(), findings.missing_skip), (12, Some(Round(3))));
}

proptest! {
    #[test]
    fn both_formats_read_back(schedule in crate::schedules(12)) {
        prop_assert_eq!(check(&schedule).errors, []);
        let from_csv = read_csv(&csv(&schedule), "").unwrap();
        prop_assert_eq!(plays(&from_csv), plays(&schedule));
        for source in [&schedule, &from_csv] {
            let entries: Vec<_> = read_ebuscore(&ebuscore(source).repeat(2)).map(|entry| plays(&entry.unwrap())).collect();
            prop_assert_eq!(entries, vec![plays(&schedule); 2]);
        }
    }

    #[test]
    fn computed_and_listed_timetables_agree(settings in crate::arbitrary::settings(12), at: Index) {
        let (movement, schedule) = (settings.build().unwrap(), crate::unswitched(settings));
        let row = *at.get(&schedule.rows().collect::<Vec<_>>());
        let (pair, board) = (row.pairs().next().unwrap(), row.boards.unwrap().last());
        let outputs = [Timetable::Computed(movement), Timetable::Listed(schedule)].map(|timetable| {
            let selections = [Selection::All, Selection::Pair(pair), Selection::Table(row.table.unwrap()), Selection::Board(board)];
            let lists = selections.map(|selection| written(|out| write_csv(timetable.rows(selection).unwrap(), out)));
            (lists, timetable.who(row.round, board).unwrap().collect::<Vec<_>>())
        });
        prop_assert_eq!(&outputs[0], &outputs[1]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn mangled_files_are_refused_or_usable(
        schedule in crate::schedules(5),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, "[0-9]|[0-9,;\n\" é-]{0,2}|9{3,30}"), 1..4),
    ) {
        let [csv, ebuscore] = [csv(&schedule), ebuscore(&schedule)].map(|text| {
            let mut text: Vec<char> = text.chars().collect();
            for (at, removed, inserted) in &edits {
                let at = at.index(text.len());
                text.splice(at..(at + removed).min(text.len()), inserted.chars());
            }
            String::from_iter(text)
        });
        for (read, text) in read_ebuscore(&ebuscore).map(|entry| (entry, &ebuscore)).chain([(read_csv(&csv, ""), &csv)]) {
            match read {
                Err(error) => prop_assert!((1..=text.lines().count() as u64).contains(&error.line())),
                Ok(schedule) => {
                    let is_sound = check(&schedule).errors.is_empty();
                    prop_assert!(is_sound || balance(&schedule).is_err());
                    let fix = repair(&schedule, &Mishap::new(Round(1), vec![Incident::SkippedAfter(Some(Round(1)))]));
                    prop_assert!(is_sound || fix.is_err());
                    Pack::new(&schedule).write(&mut Vec::new()).unwrap();
                    write_grid(&Timetable::Listed(schedule), &mut Vec::new()).unwrap();
                }
            }
        }
    }
}

//! Plans against published advice, and against the wishes that they are for.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::mitchell_core::{Numbering, Round};
use mitchell_director::{
    Family, Phantom, Plan, PlanError, Setup, Switching, Wishes, balance, check, plan,
};

fn exactly(pairs: u32, boards: u32) -> Wishes {
    Wishes { boards: boards..=boards, ..Wishes::new(pairs) }
}

fn one_winner(wishes: Wishes) -> Wishes {
    Wishes { one_winner: true, ..wishes }
}

fn two_winners(wishes: Wishes) -> Wishes {
    Wishes { two_winners: true, ..wishes }
}

fn first(wishes: &Wishes) -> Plan {
    plan(wishes).unwrap().remove(0)
}

/// `9-table Mitchell, 9 × 3`.
fn title(Plan { schedule, .. }: &Plan) -> String {
    let size = schedule.boards_per_round().unwrap();
    format!("{}, {} × {size}", schedule.name(), schedule.rounds())
}

fn says(plan: &Plan, sentence: &str) -> bool {
    plan.trade_offs.iter().any(|said| said.contains(sentence))
}

/// The tables, boards, copies and rounds for which no plan has those rounds.
fn not_offered(advice: &[[u32; 4]]) -> Vec<[u32; 4]> {
    let is_offered = |&[tables, boards, copies, rounds]: &[u32; 4]| {
        let plans = plan(&Wishes { copies, ..exactly(2 * tables, boards) }).unwrap();
        plans.iter().any(|plan| plan.schedule.rounds() == u64::from(rounds))
    };
    advice.iter().copied().filter(|row| !is_offered(row)).collect()
}

#[test]
fn published_advice_for_even_tables_is_offered() {
    let rows = include_str!("data/advice.tsv").lines().filter(|line| !line.starts_with('#'));
    let advice = rows.skip(1).map(|row| {
        let cells: Vec<_> = row.split('\t').collect();
        [0, 1, 2, 4].map(|column| cells[column].parse().unwrap())
    });
    let advice: Vec<_> = advice.collect();
    assert_eq!((advice.len(), not_offered(&advice)), (36, vec![]));
}

#[test]
fn the_usual_movements_for_odd_tables_are_offered() {
    let mut advice = Vec::new();
    for tables in (3..=15).step_by(2) {
        let complete = (18..=30).filter(|boards| boards % tables == 0);
        advice.extend(complete.map(|boards| [tables, boards, 1, tables]));
    }
    let howells = [[3, 25, 5], [3, 30, 10], [5, 24, 8], [5, 27, 9], [7, 24, 8], [7, 24, 12]];
    advice.extend(howells.map(|[tables, boards, rounds]| [tables, boards, 1, rounds]));
    for tables in [13, 15, 17, 19] {
        advice.extend([[tables, 24, 2, 8], [tables, 24, 3, 8], [tables, 27, 2, 9]]);
    }
    assert_eq!(not_offered(&advice), Vec::<[u32; 4]>::new());
}

#[test]
fn what_a_club_would_choose_comes_first() {
    for (wishes, expected) in [
        (Wishes::new(4), "2-table Howell, 6 × 4"),
        (exactly(6, 30), "3-table Howell, 10 × 3"),
        (exactly(14, 26), "7-table Howell, 13 × 2"),
        (two_winners(exactly(16, 24)), "8-table Share-relay, 8 × 3"),
        (one_winner(Wishes::new(17)), "9-table Mitchell, 9 × 3"),
        (Wishes::new(24), "12-table Double-weave, 12 × 2"),
        (Wishes::new(28), "14-table Mitchell, 13 × 2"),
        (Wishes { copies: 2, ..exactly(36, 26) }, "18-table Web, 13 × 2"),
    ] {
        assert_eq!(title(&first(&wishes)), expected);
    }
    for pairs in (4..=38).filter(|pairs| !(23..=24).contains(pairs)) {
        let Plan { family, schedule, .. } = first(&Wishes::new(pairs));
        let expected = if pairs <= 16 { (Family::Howell, true) } else { (Family::Mitchell, false) };
        assert_eq!((family, schedule.has_one_winner()), expected, "{pairs} pairs");
    }
}

#[test]
fn a_phantom_ends_the_sharing() {
    let plans = plan(&one_winner(exactly(15, 27))).unwrap();
    assert!(plans.iter().all(|plan| says(plan, "No tables share")));
    let hesitation = plans.iter().find(|plan| plan.family == Family::Hesitation).unwrap();
    assert_eq!(hesitation.setup.phantom, "NS1".parse().ok());
}

#[test]
fn meeting_twice_is_said_once() {
    let twice = first(&Wishes::new(4));
    assert!(says(&twice, "against 3 opponents") && says(&twice, "Every two pairs meet twice."));
    assert!(!says(&first(&exactly(4, 21)), "twice"));
}

#[test]
fn stationary_pairs_are_told_where_to_sit() {
    let howell = first(&Wishes { stationary: 4, ..Wishes::new(12) });
    assert_eq!(title(&howell), "6-table Howell, 8 × 3");
    assert!(says(&howell, "Pair 12 stays at table 1"));

    let full_row = first(&Wishes { stationary: 9, ..Wishes::new(17) });
    assert_eq!(full_row.setup.phantom, "EW9".parse().ok());
    assert!(says(&full_row, "North-South at tables 1-9 stay there."));

    let roving = first(&Wishes { stationary: 7, ..exactly(15, 28) });
    assert!(says(&roving, "give their seats to the rover"));
}

/// Checks a plan against its wishes by counting its rows.
fn assert_fits(plan: &Plan, wishes: &Wishes) {
    let Plan { setup, schedule, .. } = plan;
    let context = format!("{} for {wishes:?}", title(plan));
    assert_eq!(check(schedule).errors, [], "{context}");
    assert_ne!(setup.phantom, Some(Phantom::Best), "{context}");
    assert!(setup.schedule().as_ref() == Ok(schedule), "{context}");

    let (rounds, has_one_winner) = (schedule.rounds() as u32, schedule.has_one_winner());
    assert_eq!(schedule.pairs().len(), wishes.pairs as usize, "{context}");
    assert!(wishes.boards.contains(&(rounds * schedule.boards_per_round().unwrap())), "{context}");
    assert!(rounds >= if wishes.pairs < 8 { 3 } else { 4 }, "{context}");
    assert!(if has_one_winner { !wishes.two_winners } else { !wishes.one_winner }, "{context}");
    assert_eq!(plan.balance, has_one_winner.then(|| balance(schedule).unwrap()), "{context}");
    assert!(schedule.copies() <= wishes.copies, "{context}");

    let (mut tables, mut meetings) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, u32>::new());
    for row in schedule.plays() {
        row.pairs().for_each(|pair| _ = tables.entry(pair).or_default().insert(row.table));
        *meetings.entry(BTreeSet::from_iter(row.pairs())).or_default() += 1;
    }
    let seated = tables.values().filter(|tables| tables.len() == 1).count();
    assert!(seated >= wishes.stationary as usize, "{context}");
    let times = if says(plan, "meet twice") { 2 } else { 1 };
    assert!(meetings.values().all(|&met| met == times), "{context}");
    let shares = schedule.plays().any(|row| schedule.sharing(row).next().is_some());
    assert_eq!(shares, !says(plan, "No tables share"), "{context}");

    if let Some(sentence) = &plan.if_one_winner {
        let numbering = Some(Numbering::OneWinner { ew_offset: None });
        let qf = balance(&Setup { numbering, ..setup.clone() }.schedule().unwrap()).unwrap().qf;
        assert!(sentence.contains(&format!("(Qf) {qf:.0} out")), "{context}");
    }
}

#[test]
fn every_plan_is_sound_and_fits() {
    for pairs in (4..=44).chain((45..=200).step_by(31)) {
        let varied =
            Wishes { boards: 18 + pairs % 3..=24, copies: 1 + pairs % 4, ..Wishes::new(pairs) };
        let seated = Wishes { stationary: pairs / 2 - pairs % 3 / 2, ..varied.clone() };
        let all = [Wishes::new(pairs), one_winner(varied.clone())].into_iter();
        for wishes in all.chain([two_winners(varied), seated].into_iter().filter(|_| pairs > 5)) {
            let plans = plan(&wishes).unwrap();
            assert!((1..=3).contains(&plans.len()));
            plans.iter().for_each(|plan| assert_fits(plan, &wishes));
        }
    }
}

#[test]
fn a_huge_movement_switches_its_last_rounds_but_a_howell_keeps_its_own() {
    let wishes = one_winner(Wishes { copies: 8, ..exactly(200, 30) });
    let huge = first(&wishes);
    assert_fits(&huge, &wishes);
    assert!(huge.schedule.rows().all(|row| row.switched == (row.round >= Round(14))));

    let howell = first(&one_winner(exactly(40, 78)));
    assert_eq!((howell.family, howell.setup.switching), (Family::Howell, Switching::Usual));
}

#[test]
fn a_much_better_evening_is_named_and_can_be_had() {
    let better = |wishes: Wishes| {
        let named = wishes.alternatives(&first(&wishes)).map(|better| {
            let mut titles = plan(&better.wishes).unwrap().into_iter().map(|plan| title(&plan));
            let title = titles.find(|title| better.description.starts_with(title)).unwrap();
            (title, better.wishes.copies)
        });
        named.collect::<Vec<_>>()
    };
    let named = |title: &str, copies| (title.to_owned(), copies);
    assert_eq!(
        better(two_winners(Wishes::new(14))),
        [named("7-table Mitchell, 7 × 4", 1), named("7-table Howell, 13 × 2", 1)]
    );
    assert_eq!(better(Wishes::new(22)), [named("11-table Mitchell, 11 × 2", 1)]);
    assert_eq!(better(exactly(24, 23))[0], named("12-table Mitchell, 11 × 2", 1));
    assert_eq!(
        better(Wishes::new(60)),
        [named("30-table Web, 9 × 3", 2), named("30-table Web, 13 × 2", 4)]
    );
    assert_eq!([14, 18, 26, 28].map(|pairs| better(Wishes::new(pairs)).len()), [0; 4]);
}

#[test]
fn impossible_wishes_are_refused() {
    for (wishes, refusal) in [
        (Wishes::new(3), PlanError::Pairs(3)),
        (Wishes::new(201), PlanError::Pairs(201)),
        (Wishes { copies: 0, ..Wishes::new(10) }, PlanError::Copies),
        (Wishes { boards: 24..=101, ..Wishes::new(10) }, PlanError::Boards),
        (one_winner(two_winners(Wishes::new(10))), PlanError::Winners),
        (two_winners(Wishes::new(4)), PlanError::TwoWinners(4)),
        (Wishes { stationary: 7, ..Wishes::new(12) }, PlanError::Stationary(6)),
        (exactly(4, 26), PlanError::NothingFits(vec![24, 27])),
        (exactly(10, 2), PlanError::NothingFits(vec![8])),
        (two_winners(exactly(14, 27)), PlanError::NothingFits(vec![25, 28])),
    ] {
        assert_eq!(plan(&wishes), Err(refusal));
    }
}

#[test]
fn wishes_and_plans_are_stored_and_read_back() {
    for wishes in [Wishes::new(13), Wishes { copies: 3, ..Wishes::new(37) }] {
        let plans = plan(&wishes).unwrap();
        let text = serde_json::to_string(&(&wishes, &plans)).unwrap();
        let (read_wishes, read): (Wishes, Vec<Plan>) = serde_json::from_str(&text).unwrap();
        assert_eq!((read_wishes, read.len()), (wishes, plans.len()));
        for (read, plan) in read.iter().zip(&plans) {
            assert_eq!((&read.setup, &read.schedule), (&plan.setup, &plan.schedule));
            assert_eq!(read.trade_offs, plan.trade_offs);
        }
    }
}

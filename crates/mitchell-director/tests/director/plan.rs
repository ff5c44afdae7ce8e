use std::collections::BTreeSet;

use mitchell_director::mitchell_core::{Family, Round};
use mitchell_director::{PlanError, Wishes, check, plan};

#[test]
fn published_advice_comes_first() {
    let first = |pairs, boards, copies, one_winner| {
        plan(&Wishes { pairs, boards, copies, one_winner }).unwrap().remove(0)
    };
    let plans = [
        first(17, 24..=27, 1, true),
        first(14, 24..=24, 1, true),
        first(16, 24..=24, 1, false),
        first(19, 24..=24, 1, false),
        first(36, 26..=26, 2, false),
    ];
    let advice = plans.each_ref().map(|plan| {
        let settings = plan.setup.settings;
        let phantom = settings.phantom.map(|seat| format!(", {seat}")).unwrap_or_default();
        format!(
            "{}, {} × {}{phantom}",
            plan.schedule.name(),
            plan.schedule.rounds(),
            settings.boards_per_round
        )
    });
    let published = [
        "9-table Mitchell, 9 × 3, NS9",
        "7-table Hesitation, 8 × 3",
        "8-table Share-relay, 8 × 3",
        "10-table Bowman, 8 × 3, NS10",
        "18-table Web, 13 × 2",
    ];
    assert_eq!(advice, published);
    assert!(plans[0].schedule.rows().all(|row| row.switched == (row.round == Round(9))));
}

#[test]
fn every_plan_is_sound_and_fits() {
    for pairs in 4..=200 {
        let other =
            Wishes { pairs, boards: 18 + pairs % 5..=22, copies: 1 + pairs % 3, one_winner: true };
        for wishes in [Wishes::new(pairs), Wishes { copies: 2, ..Wishes::new(pairs) }, other] {
            let plans = plan(&wishes).unwrap();
            assert!((1..=3).contains(&plans.len()));
            assert!(pairs < 12 || wishes.one_winner || plans[0].schedule.rounds() >= 6);
            for plan in plans {
                let (schedule, settings) = (&plan.schedule, plan.setup.settings);
                assert_eq!(check(schedule).errors, []);
                let switched = schedule.rows().filter(|row| row.switched).map(|row| row.round);
                assert!(2 * BTreeSet::from_iter(switched).len() as u64 <= schedule.rounds());
                assert_eq!(
                    (schedule.pairs().len(), schedule.has_one_winner()),
                    (pairs as usize, wishes.one_winner)
                );
                assert!(
                    wishes.boards.contains(&(schedule.rounds() as u32 * settings.boards_per_round))
                );
                assert!(wishes.copies > 1 || settings.family != Family::Web);
                let mut uses: Vec<_> =
                    schedule.plays().map(|play| (play.round, play.boards)).collect();
                uses.sort_unstable();
                assert!(
                    uses.chunk_by(|a, b| a == b)
                        .all(|tables| tables.len() <= 2 * wishes.copies as usize)
                );
            }
        }
    }
}

#[test]
fn impossible_wishes_are_refused() {
    assert_eq!(plan(&Wishes::new(3)), Err(PlanError::Pairs(3)));
    assert_eq!(plan(&Wishes { copies: 0, ..Wishes::new(10) }), Err(PlanError::Copies));
    assert_eq!(plan(&Wishes { boards: 24..=101, ..Wishes::new(10) }), Err(PlanError::Boards));
    assert_eq!(
        plan(&Wishes { boards: 37..=37, ..Wishes::new(10) }),
        Err(PlanError::NothingFits(vec![36, 38]))
    );
}

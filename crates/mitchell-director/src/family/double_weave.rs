use mitchell_core::{Family, Movement, Round};

use super::formula::Formula;
use super::{Rules, Source};
use crate::schedule::conduct::Call;

pub(super) const RULES: Rules = Rules {
    name: Family::DoubleWeave.name(),
    advice: "4, 8, 12, … tables that should play every board, with no sharing",
    intricacy: |_| 90,
    remark: Some("Half the pairs move up and half move down, so the table cards matter."),
    source: Source::Formula(Formula {
        is_procession: false,
        moves: |_| vec![WEAVE.to_owned()],
        calls,
        shares: |_, _, _| false,
        ..Formula::usual(Family::DoubleWeave)
    }),
};

const WEAVE: &str = "East-West who start at odd tables move up each round, and the others move down; boards go the other way.";

fn calls(movement: &Movement) -> Vec<Call> {
    let half = u64::from(movement.tables() / 2);
    let words = format!("the boards cross the room, by {half} tables");
    Vec::from_iter((half < movement.rounds()).then_some(Call { after: Round(half), words }))
}

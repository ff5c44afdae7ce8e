use mitchell_core::{Family, Movement};

use super::formula::{Formula, UP_AND_DOWN};
use super::{Rules, Source};

pub(super) const RULES: Rules = Rules {
    name: Family::Hesitation.name(),
    advice: "One round more than tables, and one winner",
    intricacy: |_| 110,
    remark: Some("Moving pairs play both ways at the last table."),
    source: Source::Formula(Formula {
        is_procession: false,
        moves,
        ..Formula::usual(Family::Hesitation)
    }),
};

fn moves(movement: &Movement) -> Vec<String> {
    let last = movement.tables();
    let pivot = format!(
        "At table {last}, East-West stay to play North-South, then go East-West to table 1."
    );
    vec![UP_AND_DOWN.to_owned(), pivot]
}

use mitchell_core::Family;

use super::formula::Formula;
use super::{Rules, Source};

pub(super) const RULES: Rules = Rules {
    name: Family::Mitchell.name(),
    advice: "Odd tables, or even tables with a skip and one round fewer",
    intricacy: |_| 0,
    remark: None,
    source: Source::Formula(Formula {
        shares: |_, _, _| false,
        ..Formula::usual(Family::Mitchell)
    }),
};

use mitchell_core::Family;

use super::formula::Formula;
use super::{Rules, Source};

pub(super) const RULES: Rules = Rules {
    name: Family::Bowman.name(),
    advice: "Two tables more than rounds, and only one copy of the boards",
    intricacy: |_| 190,
    remark: None,
    source: Source::Formula(Formula::usual(Family::Bowman)),
};

use mitchell_core::Family;

use super::formula::Formula;
use super::{Rules, Source};

pub(super) const RULES: Rules = Rules {
    name: Family::ShareRelay.name(),
    advice: "Even tables that should play every board; two tables share",
    intricacy: |_| 10,
    remark: None,
    source: Source::Formula(Formula::usual(Family::ShareRelay)),
};

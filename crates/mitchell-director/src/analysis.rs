//! Who has met whom and seen what; and on that, checks and balance.

pub(crate) mod balance;
pub(crate) mod check;
pub(crate) mod field;
pub(crate) mod findings;
pub(crate) mod ledger;
pub(crate) mod scores;

//! Values that several commands take.

use std::ops::RangeInclusive;

use cli_support::{CountError, count, count_in};
use mitchell_core::Round;

pub fn at_least_one(text: &str) -> Result<u32, CountError> {
    count_in(text, 1..=u32::MAX.into()).map(|count| count as u32)
}

pub fn round(text: &str) -> Result<Round, CountError> {
    count(text).map(Round)
}

pub fn winners(text: &str) -> Result<u64, CountError> {
    count_in(text, 1..=2)
}

/// `24`, or `24-27`.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, CountError> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Ok(count(first)?..=count(last)?)
}

//! Values that several commands take.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cli_support::{CountError, count, count_in};
use mitchell_core::Round;
use mitchell_director::Winners;
use mitchell_director::formats::Format;

pub fn at_least_one(text: &str) -> Result<u32, CountError> {
    count_in(text, 1..=u32::MAX.into()).map(|count| count as u32)
}

pub fn round(text: &str) -> Result<Round, CountError> {
    count(text).map(Round)
}

pub fn winners(text: &str) -> Result<Winners, CountError> {
    count_in(text, 1..=2).map(|count| if count == 1 { Winners::One } else { Winners::Two })
}

/// One of the formats that are `offered`.
pub fn format(offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.iter().filter(|&&format| offered(format));
    PossibleValuesParser::new(formats.map(|format| format.name())).try_map(|name| name.parse())
}

/// `24`, or `24-27`.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, CountError> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Ok(count(first)?..=count(last)?)
}

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

/// Why an argument is not a count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    /// It is negative, has a fraction, or is no number at all.
    #[error("expected a whole number without a sign, such as 20, 1_000_000 or 1e6")]
    Malformed,
    /// It is a whole number outside these bounds.
    #[error("must be from {0} to {1}")]
    OutOfRange(u64, u64),
}

/// Reads `1000000`, `1_000_000` or `1e6` exactly, as any value of an unsigned type.
///
/// # Errors
///
/// If the text is not a whole number that fits the type.
pub fn count<T: TryFrom<u64>>(text: &str) -> Result<T, CountError> {
    let max = u64::MAX >> 64_usize.saturating_sub(8 * size_of::<T>());
    T::try_from(count_in(text, 0..=max)?).map_err(|_| CountError::OutOfRange(0, max))
}

/// Reads a [`count`] of 1 or more.
///
/// # Errors
///
/// If the text is not such a number.
pub fn positive(text: &str) -> Result<NonZeroU64, CountError> {
    NonZeroU64::new(count_in(text, 1..=u64::MAX)?).ok_or(CountError::Malformed)
}

/// Reads a [`count`] that must lie in `range`.
///
/// # Errors
///
/// If the text is not such a number.
pub fn count_in(text: &str, range: RangeInclusive<u64>) -> Result<u64, CountError> {
    let text = text.trim().replace('_', "");
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.strip_prefix('+').unwrap_or(exponent)),
        // Some write a thousand as `1.000`, so a point needs an exponent.
        None if text.contains('.') => return Err(CountError::Malformed),
        None => (text.as_str(), "0"),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    if ![whole, fraction, exponent].into_iter().all(is_digits) {
        return Err(CountError::Malformed);
    }

    let fraction = fraction.trim_end_matches('0');
    let exponent = exponent.parse().unwrap_or(usize::MAX);
    let zeros = exponent.checked_sub(fraction.len()).ok_or(CountError::Malformed)?;
    // Twenty zeros overflow anything but 0.
    format!("{whole}{fraction}{}", "0".repeat(zeros.min(20)))
        .parse()
        .ok()
        .filter(|value| range.contains(value))
        .ok_or(CountError::OutOfRange(*range.start(), *range.end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_are_read_exactly() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "0.1e7", "10.00e5"] {
            assert_eq!(count(text), Ok(1_000_000_u64), "{text}");
        }
        assert_eq!(count("1.8446744073709551615e19"), Ok(u64::MAX));
        assert_eq!(count("0e99999999999999999999"), Ok(0_u8));
    }

    #[test]
    fn other_values_are_refused() {
        for text in ["", "-1", "1.5", "1.000", "1.25e1", "1e-1", "e6", "1e", "0x10", "1,000"] {
            assert_eq!(count::<u64>(text), Err(CountError::Malformed), "{text}");
        }
        for text in ["0", "18446744073709551616", "2e19", "1e99999999999999999999"] {
            assert_eq!(positive(text), Err(CountError::OutOfRange(1, u64::MAX)), "{text}");
        }
        assert_eq!(count::<u8>("256"), Err(CountError::OutOfRange(0, 255)));
    }
}

/// A whole number up to `limit`, as a spreadsheet may save it: `7`, `7.00` or `7,0E+00`.
pub(super) fn number(text: &str, what: &str, limit: u64) -> Result<u64, String> {
    let text = text.trim();
    let shown = || text.chars().take(24).collect::<String>();
    match whole(text) {
        Some(value) if value <= limit => Ok(value),
        Some(_) => Err(format!("{what} is {}, past the limit of {limit}", shown())),
        None => Err(format!("{what} must be a whole number, not {:?}", shown())),
    }
}

/// One too large for a `u64` is the largest.
pub(super) fn whole(text: &str) -> Option<u64> {
    // Three zeros might be a thousand.
    let zeros = [".0", ".00", ",0", ",00"];
    let digits = zeros.iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    let digits = digits.strip_prefix('+').unwrap_or(digits);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(digits.parse().unwrap_or(u64::MAX));
    }
    let scientific = text.contains(['e', 'E']).then(|| text.replace(',', ".").parse::<f64>());
    let value = scientific?.ok().filter(|value| *value >= 0.0 && value.fract() == 0.0)?;
    Some(if value < 2_f64.powi(53) { value as u64 } else { u64::MAX })
}

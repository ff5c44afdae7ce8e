//! Two rule sets, side by side.

use std::io::{self, Write};

use cli_support::Stdout;
use race_analysis::{Comparison, Estimate};
use race_core::Rules;
use serde_json::{Value, json};

use crate::report::{self, PERCENTILES};

pub fn to_json(comparison: &Comparison) -> Value {
    let [old, new] = rules(comparison).map(|rules| rules.to_string());
    json!({
        old: report::summary_json(&comparison.original),
        new: report::summary_json(&comparison.changed),
        "mean_throws_difference": comparison.mean_throws_difference(),
        "win_share_differences": Vec::from_iter(comparison.win_share_differences()),
    })
}

fn rules(comparison: &Comparison) -> [Rules; 2] {
    [&comparison.original, &comparison.changed].map(|summary| summary.series().settings().rules())
}

pub fn write_text(out: &mut Stdout, comparison: &Comparison) -> io::Result<()> {
    let Comparison { original: old, changed: new, .. } = comparison;
    let rules @ [old_rules, new_rules] = rules(comparison);
    // A list of rules is too long to head a column.
    let [old_name, new_name] = if let (Some(old), Some(new)) = (old_rules.name(), new_rules.name())
    {
        [old, new]
    } else {
        writeln!(out, "A: {old_rules}\nB: {new_rules}\n")?;
        ["A", "B"]
    };

    let [old_width, new_width] = [old_name, new_name].map(|name| name.len().max(9));
    let mut row = |name: &str, old: String, new: String, change: String| {
        let row = format!("{name:<17} {old:>old_width$}  {new:>new_width$}  {change}");
        writeln!(out, "{}", row.trim_end())
    };
    row("", old_name.into(), new_name.into(), "difference (95% interval)".into())?;
    let length = comparison.mean_throws_difference();
    let [old_mean, new_mean] =
        [old, new].map(|summary| format!("{:.2}", summary.mean_throws().value));
    row("Mean throws", old_mean, new_mean, difference(length, 1.0))?;
    for (name, percent) in PERCENTILES {
        row(
            &format!("  {name}"),
            old.percentile(percent).to_string(),
            new.percentile(percent).to_string(),
            String::new(),
        )?;
    }
    let shares = old.win_shares().zip(new.win_shares()).zip(comparison.win_share_differences());
    for (place, ((old, new), change)) in old.series().settings().places().zip(shares) {
        let [old, new] = [old, new].map(|share| format!("{:.2}%", 100.0 * share.value));
        row(&format!("{place} to throw wins"), old, new, difference(change, 100.0))?;
    }

    if length.covers(0.0) {
        writeln!(out, "\nThe change in length is within noise.")?;
    } else {
        let way = if length.value > 0.0 { "longer" } else { "shorter" };
        let cause = match rules {
            [Rules::Original, Rules::DoublesToRestart] => "The doubles rule".to_owned(),
            _ => format!("Going from {old_name} to {new_name}"),
        };
        writeln!(out, "\n{cause} makes a game {:.2} throws {way}.", length.value.abs())?;
    }
    let players = old.wins().len();
    match comparison.win_share_differences().filter(|change| !change.covers(0.0)).count() {
        0 => writeln!(out, "Every change in the win shares is within noise."),
        moved => writeln!(
            out,
            "Win shares beyond noise: {moved} of {players}. Chance alone puts one in twenty there."
        ),
    }
}

fn difference(estimate: Estimate, scale: f64) -> String {
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|x| scale * x);
    let verdict = if estimate.covers(0.0) { ", within noise" } else { "" };
    format!("{value:+.2} ({low:+.2} to {high:+.2}){verdict}")
}

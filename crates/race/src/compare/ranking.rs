//! Many rule sets in one table.

use std::io::{self, Write};

use cli_support::Stdout;
use race_analysis::Summary;
use serde_json::{Value, json};

use crate::report;

pub fn to_json(ranking: &[Summary]) -> Value {
    let row = |summary: &Summary| {
        let mut row = report::summary_json(summary);
        row["mean_throws"] = json!(summary.mean_throws());
        row["percentile_99"] = json!(summary.percentile(99));
        row["gap"] = json!(summary.gap());
        row
    };
    json!({ "rule_sets": Vec::from_iter(ranking.iter().map(row)) })
}

pub fn write_text(out: &mut Stdout, ranking: &[Summary]) -> io::Result<()> {
    let rules = |summary: &Summary| summary.series().settings().rules().to_string();
    let width = ranking.iter().map(|summary| rules(summary).len()).max().unwrap_or(0);
    writeln!(
        out,
        "{:width$}  {:>9}  {:>7}      Gap  95% interval",
        "Rules, fairest first", "Mean", "99th"
    )?;
    for summary in ranking {
        let (mean, tail) = (summary.mean_throws().value, summary.percentile(99));
        let gap = report::share(summary.gap());
        writeln!(out, "{:width$}  {mean:9.2}  {tail:7}  {gap}", rules(summary))?;
    }
    writeln!(
        out,
        "\nMean and 99th percentile are lengths in throws. The gap is the best place's share of the\n\
         wins minus the worst's. Rule sets whose intervals overlap may belong in either order."
    )
}

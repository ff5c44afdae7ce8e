//! One or two rule sets in detail: their game lengths, and their wins by throwing order.

use plotters::prelude::*;

use super::{COLOURS, Chart, Drawn, FONT, GREY, GRID, Panel, frame, label, whole};
use crate::{Bins, Summary};

pub(super) const HEIGHT: u32 = 440;

pub(super) fn draw(page: &Panel, summaries: &[&Summary]) -> Drawn {
    let (left, right) = page.split_horizontally(500);
    draw_lengths(&left, summaries)?;
    draw_wins(&right, summaries, summaries[0].wins().len())
}

fn draw_lengths(panel: &Panel, summaries: &[&Summary]) -> Drawn {
    let fewest = summaries.iter().map(|summary| summary.games()).min().unwrap_or(1);
    let bins = Bins::covering(summaries, fewest.isqrt().clamp(5, 100) as u8);
    let outline = |summary: &&Summary| -> Vec<(f64, f64)> {
        let percent = 100.0 / summary.games() as f64;
        let corners = |(first, last, games)| {
            [first, last + 1].map(|x| (f64::from(x), games as f64 * percent))
        };
        summary.histogram(bins).flat_map(corners).collect()
    };
    let outlines: Vec<_> = summaries.iter().map(outline).collect();
    let (right, top) = outlines
        .iter()
        .flatten()
        .fold((0.0, 0.0), |(right, top), &(x, y)| (x.max(right), y.max(top)));
    let (left, width) = (outlines[0][0].0, outlines[0][1].0 - outlines[0][0].0);

    let mut chart = frame(panel, "Game length, to the 99th percentile")
        .build_cartesian_2d(left..right, 0.0..top * 1.25)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 15)).x_labels(7);
    mesh.x_label_formatter(&whole)
        .x_desc("Throws")
        .y_desc(format!("% of games, in bins of {width}"))
        .draw()?;
    for (index, (summary, outline)) in summaries.iter().zip(outlines).enumerate() {
        // A wider line still shows where a later one covers it.
        let style = COLOURS[index].stroke_width(2 * (summaries.len() - index) as u32);
        chart
            .draw_series(LineSeries::new(outline, style))?
            .label(format!("{} (mean {:.1})", label(summary), summary.mean_throws().value))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    legend(&mut chart, summaries)
}

fn draw_wins(panel: &Panel, summaries: &[&Summary], players: usize) -> Drawn {
    let fair = 100.0 / players as f64;
    let shares = summaries.iter().flat_map(|summary| summary.win_shares());
    let (low, high) = shares.fold((fair, fair), |(low, high), share| {
        (low.min(100.0 * share.low), high.max(100.0 * share.high))
    });
    let pad = (high - low).max(fair / 100.0) / 10.0;
    let (left, right) = (0.5, players as f64 + 0.5);

    // The space on top is for the legend.
    let mut chart = frame(panel, "Wins, with 95% intervals")
        .build_cartesian_2d(left..right, low - pad..high + 4.0 * pad)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 15))
        .disable_x_mesh()
        .x_labels(players.min(12));
    let percent = |&y: &f64| {
        if (0.0..=100.0).contains(&y) {
            format!("{}", (y * 1e4).round() / 1e4)
        } else {
            String::new()
        }
    };
    mesh.x_label_formatter(&whole)
        .y_label_formatter(&percent)
        .x_desc("Throwing order")
        .y_desc("% of games won")
        .draw()?;
    chart
        .draw_series(LineSeries::new([(left, fair), (right, fair)], GREY))?
        .label("fair share")
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], GREY));
    for (index, summary) in summaries.iter().enumerate() {
        let style = COLOURS[index].filled();
        let nudge = 0.2 * (index as f64 - (summaries.len() - 1) as f64 / 2.0);
        let bars = (1..).zip(summary.win_shares()).map(|(place, share)| {
            let [low, value, high] =
                [share.low, share.value, share.high].map(|share| 100.0 * share);
            ErrorBar::new_vertical(
                f64::from(place) + nudge,
                low,
                value,
                high,
                style,
                if players > 20 { 4 } else { 8 },
            )
        });
        chart
            .draw_series(bars)?
            .label(label(summary))
            .legend(move |(x, y)| Circle::new((x + 9, y), 4, style));
    }
    legend(&mut chart, summaries)
}

fn legend<'a, 'b: 'a>(chart: &mut Chart<'a, 'b>, summaries: &[&Summary]) -> Drawn {
    // Text is measured generously, which would push a long label's swatch out to the left.
    let is_long = summaries.iter().any(|summary| label(summary).len() > 30);
    let corner =
        if is_long { SeriesLabelPosition::UpperLeft } else { SeriesLabelPosition::UpperRight };
    let mut legend = chart.configure_series_labels();
    legend.position(corner).label_font((FONT, 15));
    legend.background_style(WHITE).draw()
}

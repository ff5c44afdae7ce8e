//! Many rule sets, a row each.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{COLOURS, Chart, Drawn, FONT, GRID, Panel, frame, label};
use crate::Summary;

const LABELS_WIDTH: u32 = 330;

pub(super) fn height(rows: usize) -> u32 {
    140 + 24 * rows as u32
}

pub(super) fn draw(page: &Panel, summaries: &[&Summary]) -> Drawn {
    let (labels, charts) = page.split_horizontally(LABELS_WIDTH);
    let (left, right) = charts.split_horizontally(340);

    let gaps = summaries.iter().map(|summary| summary.gap());
    let gaps: Vec<_> = gaps.map(|gap| [gap.low, gap.value, gap.high].map(|x| 100.0 * x)).collect();
    let chart =
        draw_rows(&left, ["Gap, best to worst place", "% of wins, with 95% interval"], &gaps, 0)?;
    let style = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Right, VPos::Center));
    for (row, summary) in summaries.iter().enumerate() {
        let y = chart.backend_coord(&(0.0, -(row as f64))).1 - labels.get_base_pixel().1;
        labels.draw_text(&label(summary), &style, (LABELS_WIDTH as i32 - 1, y))?;
    }

    let length = |summary: &&Summary| {
        let mean = summary.mean_throws().value;
        [mean, mean, summary.percentile(99).into()]
    };
    let lengths: Vec<_> = summaries.iter().map(length).collect();
    draw_rows(&right, ["Game length", "Throws, from mean to 99th percentile"], &lengths, 1)
        .map(drop)
}

/// Draws each row as a line from its first number to its last, with a dot at the middle one.
fn draw_rows<'a, 'b>(
    panel: &'a Panel<'b>,
    [caption, unit]: [&str; 2],
    rows: &[[f64; 3]],
    colour: usize,
) -> Result<Chart<'a, 'b>, DrawingAreaErrorKind<std::io::Error>> {
    let most = rows.as_flattened().iter().copied().fold(0.1, f64::max);
    let mut chart = frame(panel, caption)
        .y_label_area_size(0)
        .build_cartesian_2d(0.0..1.05 * most, 0.5 - rows.len() as f64..0.5)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 15)).disable_y_mesh();
    mesh.x_labels(6).x_label_formatter(&|x| format!("{}", (x * 1e4).round() / 1e4));
    mesh.x_desc(unit).draw()?;
    for (row, &[from, dot, to]) in rows.iter().enumerate() {
        let (y, style) = (-(row as f64), COLOURS[colour]);
        chart.draw_series([
            PathElement::new([(0.0, y), (1.05 * most, y)], GRID),
            PathElement::new([(from, y), (to, y)], style.stroke_width(3)),
        ])?;
        chart.draw_series([Circle::new((dot, y), 4, style.filled())])?;
    }
    Ok(chart)
}

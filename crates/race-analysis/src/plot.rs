use std::io::{self, Write};

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::{Bins, Summary};

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(225, 225, 225);

/// Blue and orange stay apart for colour-blind readers.
fn colour(summary: &Summary) -> RGBColor {
    match summary.series().settings().rules() {
        race_core::Rules::Original => RGBColor(0, 114, 178),
        race_core::Rules::DoublesToRestart => RGBColor(213, 94, 0),
    }
}

/// Writes an SVG of the game lengths and win shares of one race, under one or both rule sets.
///
/// The picture has its own white ground, so it reads the same on a light or a dark page.
pub fn plot(summaries: &[&Summary], out: &mut impl Write) -> io::Result<()> {
    let first = summaries.first().ok_or_else(|| io::Error::other("a plot needs a summary"))?;
    let (settings, seed) = (first.series().settings(), first.series().seed());
    let title = format!(
        "Players: {}. Target: {}. Games: {}. Seed: {seed}.",
        settings.players(),
        settings.target(),
        first.games()
    );
    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let page = SVGBackend::with_string(&mut svg, (1000, 440)).into_drawing_area();
        page.fill(&WHITE)?;
        let (left, right) =
            page.margin(12, 0, 0, 10).titled(&title, (FONT, 22))?.split_horizontally(500);
        draw_lengths(&left, summaries)?;
        draw_wins(&right, summaries, settings.players())?;
        page.present()
    };
    draw().map_err(io::Error::other)?;
    out.write_all(svg.as_bytes())
}

fn frame<'a, 'b>(panel: &'a Panel<'b>, caption: &str) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(panel);
    builder.caption(caption, (FONT, 19)).margin(14).x_label_area_size(44).y_label_area_size(68);
    builder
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
    for (later, (summary, outline)) in
        (0..summaries.len() as u32).rev().zip(summaries.iter().zip(outlines))
    {
        // A wider line still shows where a later one covers it.
        let style = colour(summary).stroke_width(2 + 2 * later);
        chart
            .draw_series(LineSeries::new(outline, style))?
            .label(format!(
                "{} (mean {:.1})",
                summary.series().settings().rules(),
                summary.mean_throws().value
            ))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font((FONT, 15))
        .background_style(WHITE)
        .draw()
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
    let grey = RGBColor(110, 110, 110);
    chart
        .draw_series(LineSeries::new([(left, fair), (right, fair)], grey))?
        .label("fair share")
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], grey));
    for (index, summary) in summaries.iter().enumerate() {
        let style = colour(summary).filled();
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
            .label(summary.series().settings().rules().to_string())
            .legend(move |(x, y)| Circle::new((x + 9, y), 4, style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font((FONT, 15))
        .background_style(WHITE)
        .draw()
}

/// Labels only whole numbers.
fn whole(x: &f64) -> String {
    if x.fract() == 0.0 { format!("{x}") } else { String::new() }
}

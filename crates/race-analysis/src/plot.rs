//! SVG pictures. Each has its own white ground, so it reads the same on a light or a dark page.

mod detail;
mod odds;
mod ranking;

use std::io::{self, ErrorKind, Write};

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

pub use self::odds::plot_odds;
use crate::Summary;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

const WIDTH: u32 = 1000;
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(225, 225, 225);
const GREY: RGBColor = RGBColor(110, 110, 110);
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// Writes an SVG of one race under several rule sets. It needs the `plot` feature.
///
/// One or two get their game lengths and win shares. More get a row each, in the order given, with
/// the [`gap`](Summary::gap) and the length.
///
/// ```
/// # use race_analysis::race_core::{Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let summary = race_analysis::simulate(series, 1000.try_into()?, None, |_| {});
/// let mut svg = Vec::new();
/// race_analysis::plot(&[&summary], &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If there is no summary, or `out` fails.
pub fn plot(summaries: &[&Summary], out: &mut impl Write) -> io::Result<()> {
    let first = summaries.first().ok_or_else(|| invalid("a plot needs a summary"))?;
    let (settings, seed) = (first.series().settings(), first.series().seed());
    let (players, target, games) = (settings.players(), settings.target(), first.games());
    let title = format!("Players: {players}. Target: {target}. Games: {games}. Seed: {seed}.");
    match summaries.len() {
        ..=2 => write_page(&title, detail::HEIGHT, |page| detail::draw(page, summaries), out),
        rows => {
            write_page(&title, ranking::height(rows), |page| ranking::draw(page, summaries), out)
        }
    }
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cause)
}

fn write_page(
    title: &str,
    height: u32,
    draw: impl FnOnce(&Panel) -> Drawn,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)
        .and_then(|()| draw(&page.margin(12, 0, 0, 10).titled(title, (FONT, 22))?))
        .and_then(|()| page.present())
        .map_err(io::Error::other)?;
    drop(page);
    out.write_all(svg.as_bytes())
}

fn frame<'a, 'b>(panel: &'a Panel<'b>, caption: &str) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(panel);
    builder.caption(caption, (FONT, 19)).margin(14).x_label_area_size(44).y_label_area_size(68);
    builder
}

/// The rule set as `--rules` takes it, without the choices that may be left out.
fn label(summary: &Summary) -> String {
    let (rules, usual) = (summary.series().settings().rules(), race_core::Rules::default());
    let changes = [
        (rules.overshoot() != usual.overshoot())
            .then(|| format!("overshoot={}", rules.overshoot())),
        (rules.collision() != usual.collision())
            .then(|| format!("collision={}", rules.collision())),
        (rules.doubles() != usual.doubles()).then(|| format!("doubles={}", rules.doubles())),
    ];
    rules
        .name()
        .map_or_else(|| Vec::from_iter(changes.into_iter().flatten()).join(","), String::from)
}

/// Labels only whole numbers.
fn whole(x: &f64) -> String {
    if x.fract() == 0.0 { format!("{x}") } else { String::new() }
}

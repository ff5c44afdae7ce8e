//! The players' chances over a game.

use std::io::{self, Write};

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use race_core::{Names, Seat, State};

use super::{COLOURS, Drawn, FONT, GRID, Panel, frame, invalid, whole, write_page};
use crate::Odds;

const OTHERS: RGBColor = RGBColor(190, 190, 190);
/// The characters of a name that fit the legend.
const LONGEST_NAME: usize = 14;

/// Writes an SVG of each player's chance over a game. It needs the `plot` feature.
///
/// `course` has the odds before the first throw and after each, up to the position `end`. A winning
/// throw is named rather than drawn, since its leap to 100% would flatten the rest. Of more than
/// seven players, those who came closest to winning are named, and the others are grey.
///
/// ```
/// # use race_analysis::Oddsmaker;
/// # use race_analysis::race_core::{LiveGame, Names, Rules, Settings};
/// let settings = Settings::new(2, 20, Rules::default())?;
/// let (oddsmaker, mut game) = (Oddsmaker::new(settings, 1, |_| {}), LiveGame::new(settings));
/// let mut course = vec![oddsmaker.odds(game.state(), |_| {})];
/// for dice in ["3 4", "6 1", "5 6"] {
///     game.throw(dice.parse()?)?;
///     course.push(oddsmaker.odds(game.state(), |_| {}));
/// }
/// let mut svg = Vec::new();
/// race_analysis::plot_odds(game.state(), &Names::default(), &course, &mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("Zed"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `course` is empty or is for another number of players, or `out` fails.
pub fn plot_odds<S: AsRef<str>>(
    end: &State,
    names: &Names<S>,
    course: &[Odds],
    out: &mut impl Write,
) -> io::Result<()> {
    let settings = end.settings();
    let (players, target, rules) = (settings.players(), settings.target(), settings.rules());
    let mut chances: Vec<_> = course.iter().map(Odds::chances).collect();
    let fits = |row: &Vec<f64>| row.len() == players && row.iter().all(|x| (0.0..=1.0).contains(x));
    if chances.is_empty() || !chances.iter().all(fits) {
        return Err(invalid("a plot needs odds, with a chance for each player"));
    }
    let is_exact = course.iter().all(|odds| matches!(odds, Odds::Exact(_)));
    let mut caption =
        format!("Chance of winning, {}", if is_exact { "exact" } else { "simulated" });

    let peak = |seat: &Seat| chances.iter().map(|row| row[seat.index()]).fold(0.0, f64::max);
    let mut named: Vec<_> = settings.seats().map(|seat| (seat, peak(&seat))).collect();
    named.sort_by(|a, b| b.1.total_cmp(&a.1));
    named.truncate(COLOURS.len());
    named.sort_by_key(|&(seat, _)| seat);
    let named: Vec<_> = named.iter().map(|&(seat, _)| (seat, names.of(seat).to_string())).collect();

    if let Some(winner) = end.winner()
        && chances.len() > 1
    {
        chances.pop();
        caption += &format!(
            ". {} wins on throw {}",
            shortened(&names.of(winner).to_string()),
            chances.len()
        );
    }
    let title = format!("Players: {players}. Target: {target}. Rules: {rules}.");
    write_page(&title, 440, |page| draw(page, &caption, &chances, &named), out)
}

fn draw(page: &Panel, caption: &str, chances: &[Vec<f64>], named: &[(Seat, String)]) -> Drawn {
    let (panel, legend) = page.split_horizontally(830);
    let throws = (chances.len() - 1).max(1) as f64;
    let top = (110.0 * chances.iter().flatten().copied().fold(0.01, f64::max)).min(100.0);
    let mut chart = frame(&panel, caption).build_cartesian_2d(0.0..throws, 0.0..top)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 15)).y_labels(6);
    mesh.x_label_formatter(&whole).y_label_formatter(&whole).x_desc("Throw").y_desc("%").draw()?;

    let line = |seat: usize| {
        (0..).zip(chances).map(move |(throw, row)| (f64::from(throw), 100.0 * row[seat]))
    };
    let players = chances[0].len();
    for seat in (0..players).filter(|&seat| named.iter().all(|named| named.0.index() != seat)) {
        chart.draw_series(LineSeries::new(line(seat), OTHERS))?;
    }
    for ((seat, _), colour) in named.iter().zip(COLOURS) {
        chart.draw_series(LineSeries::new(line(seat.index()), colour.stroke_width(2)))?;
    }

    let others = (players > named.len()).then(|| ("others".to_owned(), OTHERS));
    let entries = named.iter().map(|(_, name)| shortened(name)).zip(COLOURS).chain(others);
    let style = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Left, VPos::Center));
    for (y, (name, colour)) in (50..).step_by(24).zip(entries) {
        legend.draw(&PathElement::new([(4, y), (22, y)], colour.stroke_width(3)))?;
        legend.draw_text(&name, &style, (30, y))?;
    }
    Ok(())
}

fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.to_owned();
    }
    name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
}

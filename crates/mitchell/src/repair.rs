use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cli_support::{Failure, OutputFile, Result, Stdout, count, note, write_json};
use mitchell_core::Round;
use mitchell_director::formats::Format;
use mitchell_director::{Changes, Excerpt, Mishap, Repair, RepairError, Selection, WayOut, repair};
use serde_json::{Map, Value, json};

use crate::incident::Incidents;
use crate::movement::{Source, unsound};
use crate::parse::round;
use crate::schedule::unwritten;

/// Carry an evening through a mistake, a late pair or an early end
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "\
Examples:
  mitchell repair 11 --rounds 9 --after 4 --played 4:1:13-15 --save evening.json
  mitchell repair --file evening.json --after 6 --left EW3 --save evening.json
  mitchell repair 8 --movement share-relay --after 1 --relay none --max-changes all")]
pub struct Args {
    /// The last round that is over
    #[arg(long, value_name = "ROUND", value_parser = round)]
    after: Round,
    /// How many table-rounds the fix may give other boards, up to 20; all re-plans the room
    #[arg(long, value_name = "N|all|none", default_value_t, value_parser = changes)]
    max_changes: Changes,
    /// With --relay none: leave the boards as they lie, and carry on as a skip Mitchell
    #[arg(long, requires = "relay")]
    skip_mitchell: bool,
    /// Write the amended evening, for any command's --file; it may be the file that was read
    #[arg(long, value_name = "FILE.json")]
    save: Option<PathBuf>,
    /// The form of the answer; csv gives the remaining rounds as amended
    #[arg(long, value_enum, default_value = "text")]
    format: Answer,
    #[command(flatten)]
    incidents: Incidents,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Answer {
    Text,
    Json,
    Csv,
}

fn changes(text: &str) -> std::result::Result<Changes, cli_support::CountError> {
    text.parse().or_else(|_| count(text).map(Changes::UpTo))
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { after, max_changes, skip_mitchell, save, format, incidents, source } = self;
        let save = save.as_deref().map(json_file).transpose()?;
        // To save with no changes is to record the incidents, so not even a skip is called.
        let only_records = save.is_some() && max_changes == Changes::UpTo(0);
        let mishap = Mishap {
            after,
            incidents: incidents.into_list(),
            max_changes: if only_records { Changes::None } else { max_changes },
            as_skip_mitchell: skip_mitchell,
        };
        if mishap.incidents.is_empty() && source.file().is_none() {
            return Err(Failure::usage(
                "say what went wrong: --played, --seated, --skipped-after, --relay, --left, --late or --stop-after",
            ));
        }
        let fix = repair(&source.schedule()?, &mishap).map_err(|error| match error {
            RepairError::Unsound(error) => unsound(error),
            _ => Failure::usage(error),
        })?;
        if let Some(file) = save {
            file.write(out, |file| {
                Format::Json.write(&fix.evening, file).map_err(io::Error::other)
            })?;
        }

        match format {
            Answer::Text => write_text(out, &fix)?,
            Answer::Json => write_json(out, &report(&fix))?,
            Answer::Csv => {
                let rest =
                    Excerpt::from(&fix.evening).only(Selection::ToCome).map_err(Failure::usage)?;
                Format::Csv.write(rest, out).map_err(unwritten)?;
                if !fix.is_optimal {
                    note("note: the search was cut short, so a better fix may exist");
                }
            }
        }
        Ok(())
    }
}

/// A name that says another format is more likely a movement that would be lost.
fn json_file(path: &Path) -> Result<OutputFile> {
    let file = OutputFile::new(path)?;
    if file.is_stdout() || Format::of_file(path, "").is_some_and(|format| format != Format::Json) {
        return Err(Failure::usage("--save writes JSON: give it a file such as evening.json"));
    }
    Ok(file)
}

fn write_text(out: &mut Stdout, fix: &Repair) -> io::Result<()> {
    write!(out, "{fix}")?;
    let to_beat = fix.usual_loses.unwrap_or(fix.lost_boards());
    let usual = fix.usual_loses.map(|_| Changes::default());
    let all = fix.replan_loses.filter(|&loses| loses < to_beat).map(|_| Changes::All);
    let more = usual.into_iter().chain(all).map(|changes| format!("--max-changes {changes}"));
    let ways = fix.ways_out.iter().filter_map(|way| match way {
        WayOut::StopEarly { after, changes: 0, .. } => {
            Some(format!("--stop-after {after} --max-changes none"))
        }
        WayOut::StopEarly { after, .. } => Some(format!("--stop-after {after}")),
        WayOut::SkipMitchell { .. } => Some("--skip-mitchell".to_owned()),
        _ => None,
    });
    let options: Vec<_> = more.chain(ways).collect();
    if options.is_empty() {
        return Ok(());
    }
    writeln!(out, "To go another way, ask again with {}.", options.join(", or "))
}

/// Everything but the evening, with the fix under `proposal`.
fn report(fix: &Repair) -> Map<String, Value> {
    let Value::Object(mut report) = json!(fix) else { return Map::new() };
    let mut take = |key| report.shift_remove(key);
    let proposal = json!({
        "lost_boards": fix.lost_boards(),
        "changes": take("changes"),
        "losses": take("losses"),
        "rematches": take("rematches"),
        "optimal": take("is_optimal"),
    });
    take("evening");
    report.insert("proposal".to_owned(), proposal);
    report
}

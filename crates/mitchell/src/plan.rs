use std::io::{self, Write};
use std::ops::RangeInclusive;

use cli_support::{Failure, ReportFormat, Result, Stdout, count, write_json};
use mitchell_director::{Alternative, Plan, Switching, Wishes, plan};
use serde_json::{Value, json};

use crate::parse::{at_least_one, range, winners};

/// Recommend movements for the pairs who came
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// How many pairs there are, from 4 to 200
    #[arg(value_parser = count::<u32>)]
    pairs: u32,
    /// How many boards to play: a number or a range, up to 100
    #[arg(long, value_name = "N|N-M", default_value = "24-27", value_parser = range)]
    boards: RangeInclusive<u32>,
    /// How many copies of each board you have
    #[arg(long, value_name = "N", default_value = "1", value_parser = at_least_one)]
    copies: u32,
    /// 2 ranks each direction; 1 ranks all pairs together
    #[arg(long, value_name = "1|2", default_value = "2", value_parser = winners)]
    winners: u64,
    /// The form of the advice
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { pairs, boards, copies, winners, format } = self;
        let wishes = Wishes { pairs, boards, copies, one_winner: winners == 1 };
        let plans = plan(&wishes).map_err(Failure::usage)?;
        if format == ReportFormat::Json {
            return Ok(write_json(out, &plans.iter().map(to_json).collect::<Value>())?);
        }
        for (number, plan) in (1..).zip(&plans) {
            write!(out, "{}{number}. ", if number > 1 { "\n" } else { "" })?;
            write_plan(out, plan)?;
        }
        for alternative in plans.iter().take(1).flat_map(|best| wishes.alternatives(best)) {
            let advice = match alternative {
                Alternative::OtherBoards(counts) => {
                    let counts: Vec<_> = counts.iter().map(u32::to_string).collect();
                    &format!(
                        "That many boards make no good rounds. Try --boards {}.",
                        counts.join(" or ")
                    )
                }
                Alternative::MoreCopies => {
                    "With more --copies, a web may let every pair play all the boards."
                }
                Alternative::Howell => {
                    "Below seven tables a Howell may suit better. Load one with --file."
                }
            };
            writeln!(out, "\n{advice}")?;
        }
        Ok(())
    }
}

fn write_plan(out: &mut Stdout, plan: &Plan) -> io::Result<()> {
    let Plan { setup, schedule, .. } = plan;
    let rover = if setup.rover { " with a rover" } else { "" };
    let (rounds, size) = (schedule.rounds(), setup.settings.boards_per_round);
    let minutes = plan.minutes.next_multiple_of(5);
    let time = format!("{} h {:02} min", minutes / 60, minutes % 60);
    writeln!(out, "{}{rover}: {rounds} × {size} boards, about {time}", schedule.name())?;
    plan.trade_offs.iter().try_for_each(|sentence| writeln!(out, "   {sentence}"))?;
    writeln!(out, "   mitchell print {} -o evening.html", args(plan).join(" "))
}

fn to_json(plan: &Plan) -> Value {
    let settings = plan.setup.settings;
    json!({
        "movement": settings.family,
        "tables": settings.tables,
        "rounds": settings.rounds,
        "boards_per_round": settings.boards_per_round,
        "args": args(plan),
        "minutes": plan.minutes,
        "balance": plan.balance,
        "trade_offs": plan.trade_offs,
    })
}

/// What follows `schedule` or `print`.
fn args(Plan { setup, schedule, .. }: &Plan) -> Vec<String> {
    let settings = setup.settings;
    let options = [
        Some(format!("{} --movement {}", settings.tables, settings.family)),
        Some(format!(
            "--rounds {} --boards-per-round {}",
            schedule.rounds(),
            settings.boards_per_round
        )),
        settings.phantom.map(|seat| format!("--phantom {seat}")),
        setup.rover.then(|| "--rover".to_owned()),
        setup.copies.filter(|&copies| copies > 2).map(|copies| format!("--copies {copies}")),
        schedule.has_one_winner().then(|| "--winners 1".to_owned()),
        match &setup.switching {
            Switching::Rounds(rounds) => {
                let rounds: Vec<_> = rounds.iter().map(ToString::to_string).collect();
                Some(format!("--switch-rounds {}", rounds.join(",")))
            }
            _ => None,
        },
    ];
    options.iter().flatten().flat_map(|option| option.split(' ')).map(str::to_owned).collect()
}

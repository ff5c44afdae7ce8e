use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use cli_support::{Failure, ReportFormat, Result, Stdout, count, write_json};
use mitchell_director::{Alternative, Plan, Switching, Winners, Wishes, plan};
use serde_json::{Value, json};

use crate::parse::{at_least_one, range, winners};

const USUAL: Wishes = Wishes::new(0);
static USUAL_BOARDS: LazyLock<String> =
    LazyLock::new(|| format!("{}-{}", USUAL.boards.start(), USUAL.boards.end()));

/// Recommend movements for the pairs who came
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// How many pairs there are, from 4 to 200
    #[arg(value_parser = count::<u32>)]
    pairs: u32,
    /// How many boards to play: a number or a range, up to 100
    #[arg(long, value_name = "N|N-M", default_value = USUAL_BOARDS.as_str(), value_parser = range)]
    boards: RangeInclusive<u32>,
    /// How many copies of each board you have
    #[arg(long, value_name = "N", default_value_t = USUAL.copies, value_parser = at_least_one)]
    copies: u32,
    /// 2 ranks each direction; 1 ranks all pairs together [default: either]
    #[arg(long, value_name = "1|2", value_parser = winners)]
    winners: Option<Winners>,
    /// How many pairs, at least, must stay at one table all evening
    #[arg(long, value_name = "N", default_value_t = USUAL.stationary, value_parser = count::<u32>)]
    stationary: u32,
    /// The form of the advice
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { pairs, boards, copies, winners, stationary, format } = self;
        let [one_winner, two_winners] = [Winners::One, Winners::Two].map(|it| winners == Some(it));
        let wishes = Wishes { pairs, boards, copies, one_winner, two_winners, stationary };
        let plans = plan(&wishes).map_err(Failure::usage)?;
        let alternatives = wishes.alternatives(&plans[0]);

        if format == ReportFormat::Json {
            let mut plans: Value = plans.iter().map(to_json).collect();
            let each = alternatives.map(|Alternative { wishes: other, description, .. }| {
                json!({ "args": change(&wishes, &other), "description": description })
            });
            plans[0]["alternatives"] = each.collect();
            return Ok(write_json(out, &plans)?);
        }
        for (number, plan) in (1..).zip(&plans) {
            write!(out, "{}{number}. ", if number > 1 { "\n" } else { "" })?;
            write_plan(out, plan, winners.is_none())?;
        }
        for Alternative { wishes: other, description, .. } in alternatives {
            writeln!(out, "\nBetter with {}: {description}", change(&wishes, &other).join(" "))?;
        }
        Ok(())
    }
}

fn write_plan(out: &mut Stdout, plan: &Plan, says_winners: bool) -> io::Result<()> {
    let Plan { setup, schedule, .. } = plan;
    let rover = if setup.rover { " with a rover" } else { "" };
    let (rounds, size) = (schedule.rounds(), setup.boards_per_round.unwrap_or_default());
    let winners = match schedule.winners() {
        _ if !says_winners => "",
        Winners::One => ", one winner",
        Winners::Two => ", two winners",
    };
    let minutes = plan.minutes.next_multiple_of(5);
    let time = format!("{} h {:02} min", minutes / 60, minutes % 60);
    writeln!(out, "{}{rover}: {rounds} × {size} boards{winners}, about {time}", schedule.name())?;
    plan.trade_offs.iter().try_for_each(|sentence| writeln!(out, "   {sentence}"))?;
    if let Some(sentence) = &plan.if_one_winner {
        writeln!(out, "   For one winner, add --winners 1. {sentence}")?;
    }
    writeln!(out, "   mitchell print {} -o evening.html", args(plan).join(" "))
}

fn to_json(plan: &Plan) -> Value {
    let Plan { setup, schedule, .. } = plan;
    let stationary =
        schedule.stationary().map(|(pair, table)| json!({ "pair": pair.number, "table": table }));
    json!({
        "movement": plan.family,
        "tables": schedule.tables(),
        "rounds": schedule.rounds(),
        "boards_per_round": setup.boards_per_round,
        "winners": schedule.winners(),
        "copies": schedule.copies(),
        "stationary": stationary.collect::<Value>(),
        "args": args(plan),
        "minutes": plan.minutes,
        "balance": plan.balance,
        "trade_offs": plan.trade_offs,
        "if_one_winner": plan.if_one_winner,
        "alternatives": [],
    })
}

/// The options of `plan` that turn some wishes into others.
fn change(from: &Wishes, to: &Wishes) -> Vec<String> {
    words([
        (from.boards != to.boards).then(|| format!("--boards {}", to.boards.start())),
        (from.copies != to.copies).then(|| format!("--copies {}", to.copies)),
        (to.one_winner && !from.one_winner).then(|| "--winners 1".to_owned()),
    ])
}

/// What follows `schedule` or `print`.
fn args(Plan { family, setup, schedule, .. }: &Plan) -> Vec<String> {
    words([
        Some(format!("{} --movement {family}", schedule.tables())),
        setup.rounds.map(|rounds| format!("--rounds {rounds}")),
        setup.boards_per_round.map(|size| format!("--boards-per-round {size}")),
        setup.phantom.map(|phantom| format!("--phantom {phantom}")),
        setup.rover.then(|| "--rover".to_owned()),
        setup.copies.map(|copies| format!("--copies {copies}")),
        setup.numbering.map(|_| format!("--winners {}", u8::from(schedule.winners()))),
        match &setup.switching {
            Switching::Rounds(rounds) => {
                let rounds: Vec<_> = rounds.iter().map(ToString::to_string).collect();
                Some(format!("--switch-rounds {}", rounds.join(",")))
            }
            _ => None,
        },
    ])
}

fn words<const N: usize>(options: [Option<String>; N]) -> Vec<String> {
    options.iter().flatten().flat_map(|option| option.split(' ')).map(str::to_owned).collect()
}

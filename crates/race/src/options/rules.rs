use cli_support::{Failure, Result};
use race_core::{ParseRulesError, Rules};

const CHOICES: &str = "\
A list may leave rules out, which then take their first choice:
  overshoot=halve    Passing the target halves the points, and loses a turn
  overshoot=bounce   The excess is counted back from the target
  overshoot=win      Passing the target wins
  collision=ground   A player who is landed on goes to zero, and needs doubles to move
  collision=knock    They go to zero and lose a turn, as in original
  collision=none     Players may share points
  doubles=extra      Doubles earn an extra turn
  doubles=none       They only free a grounded player";

const ONE: &str = "doubles-to-restart, original, or a list such as overshoot=bounce,collision=none";

#[derive(clap::Args)]
pub struct RuleSet {
    #[arg(long, default_value_t, help = ONE, long_help = format!("{ONE}\n\n{CHOICES}"))]
    pub rules: Rules,
}

const SEVERAL: &str = "A rule set to compare, once for each, or all. One alone is compared with \
                       doubles-to-restart [default: original and doubles-to-restart]";

#[derive(clap::Args)]
pub struct RuleSets {
    #[arg(long, value_parser = choice, help = SEVERAL)]
    #[arg(long_help = format!("{SEVERAL}\n\nEach is {ONE}. {CHOICES}"))]
    rules: Vec<Choice>,
}

#[derive(Clone, Copy)]
enum Choice {
    One(Rules),
    All,
}

fn choice(text: &str) -> std::result::Result<Choice, ParseRulesError> {
    if text.trim().eq_ignore_ascii_case("all") {
        Ok(Choice::All)
    } else {
        text.parse().map(Choice::One)
    }
}

impl RuleSets {
    /// Two or more, all different.
    pub fn list(&self) -> Result<Vec<Rules>> {
        let mut list = Vec::new();
        for &choice in &self.rules {
            match choice {
                Choice::All => return Ok(Rules::all().collect()),
                Choice::One(rules) if list.contains(&rules) => {
                    return Err(Failure::Usage(format!("--rules: {rules} is given twice")));
                }
                Choice::One(rules) => list.push(rules),
            }
        }
        Ok(match list[..] {
            [] | [Rules::DoublesToRestart] => vec![Rules::Original, Rules::DoublesToRestart],
            [changed] => vec![Rules::DoublesToRestart, changed],
            _ => list,
        })
    }
}

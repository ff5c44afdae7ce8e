use race_core::{Collision, Dice, Doubles, Overshoot, Racer, Settings, State};

/// The rules, step by step as they are stated.
pub struct Model {
    settings: Settings,
    pub racers: Vec<Racer>,
    pub thrower: usize,
}

impl Model {
    pub fn new(state: &State) -> Self {
        let (settings, thrower) = (state.settings(), state.thrower().index());
        Self { settings, racers: state.racers().collect(), thrower }
    }

    /// Returns whether the thrower has won.
    pub fn step(&mut self, dice: Dice) -> bool {
        let (target, rules) = (self.settings.target(), self.settings.rules());
        let mut own = self.racers[self.thrower];
        if own.balance < 0 {
            self.racers[self.thrower].balance += 1;
            self.thrower = (self.thrower + 1) % self.racers.len();
            return false;
        }
        if !own.grounded || dice.is_double() {
            own.grounded = false;
            own.points += u16::from(dice.sum());
            if own.points == target {
                return true;
            }
            if own.points > target {
                match rules.overshoot() {
                    Overshoot::Halve => {
                        (own.points, own.balance) = (own.points / 2, own.balance - 1)
                    }
                    Overshoot::Bounce => own.points = target - (own.points - target),
                    _ => return true,
                }
            }
            own.balance += i8::from(dice.is_double() && rules.doubles() == Doubles::Extra);
            for (seat, other) in self.racers.iter_mut().enumerate() {
                let meets = seat != self.thrower && other.points == own.points;
                if meets && rules.collision() != Collision::None {
                    own.balance += 1;
                    let grounded = rules.collision() == Collision::Ground;
                    *other = Racer { points: 0, balance: other.balance - 1, grounded };
                }
            }
        }
        self.racers[self.thrower] = own;
        if own.balance > 0 {
            self.racers[self.thrower].balance -= 1;
        } else {
            self.thrower = (self.thrower + 1) % self.racers.len();
        }
        false
    }
}

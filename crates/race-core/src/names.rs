use core::fmt;

use crate::Seat;

/// The players' names, by seat. A seat without one is Ned, Zed, Jed, Ted, Red, Player6, Player7, …
///
/// ```
/// # use race_core::{Names, NamesError};
/// assert!(Names::new(&["Ann", "Bo"]).is_ok());
/// assert_eq!(Names::new(&["Ann", "Ann"]), Err(NamesError::Repeated(1, 2)));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Names<'a>(&'a [&'a str]);

/// A name that would make a transcript unclear. Names count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum NamesError {
    /// This name is blank.
    #[error("name {0} is empty")]
    Empty(usize),
    /// This name has a control character.
    #[error("name {0} has a control character")]
    Control(usize),
    /// These two are the same.
    #[error("names {0} and {1} are the same; each player needs their own")]
    Repeated(usize, usize),
}

impl<'a> Names<'a> {
    /// Checks that the names are distinct, not empty and free of control characters. They are not
    /// compared with the usual names, so give one for every seat.
    pub fn new(names: &'a [&'a str]) -> Result<Self, NamesError> {
        for (number, name) in (1..).zip(names) {
            if name.trim().is_empty() {
                return Err(NamesError::Empty(number));
            } else if name.contains(char::is_control) {
                return Err(NamesError::Control(number));
            } else if let Some(twin) = names[..number - 1].iter().position(|other| other == name) {
                return Err(NamesError::Repeated(twin + 1, number));
            }
        }
        Ok(Self(names))
    }

    pub(crate) fn of(self, seat: Seat) -> impl fmt::Display + 'a {
        const USUAL: [&str; 5] = ["Ned", "Zed", "Jed", "Ted", "Red"];
        Name(self.0.get(seat.index()).or(USUAL.get(seat.index())).copied(), seat)
    }
}

struct Name<'a>(Option<&'a str>, Seat);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(name) => f.write_str(name),
            None => write!(f, "Player{}", self.1),
        }
    }
}

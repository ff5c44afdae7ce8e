use core::fmt;

use crate::Seat;
use crate::pad::pad;
use crate::settings::MAX_PLAYERS;

/// The players' names, by seat. A seat without one is Ned, Zed, Jed, Ted, Red, Player6, Player7, …
///
/// It holds whatever strings it is given, owned or borrowed.
///
/// ```
/// # use race_core::{Names, NamesError, Seat};
/// let names: Names<String> = Names::new("Ann,Bo".split(',').map(String::from))?;
/// assert_eq!(names.of(Seat::FIRST).to_string(), "Ann");
/// assert_eq!(Names::new(["Ann", "Ann"]), Err(NamesError::Repeated(1, 2)));
/// # Ok::<(), NamesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Names<S = &'static str>([Option<S>; MAX_PLAYERS]);

/// A name that would make a transcript unclear. Names count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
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
    /// There are more names than any race has seats.
    #[error("a race has at most {MAX_PLAYERS} players")]
    TooMany,
}

impl Names {
    pub(crate) const USUAL: Self = Self([None; _]);
}

impl<S: AsRef<str>> Names<S> {
    /// Checks the names. They are not compared with the usual ones, so give one for every seat.
    ///
    /// # Errors
    ///
    /// If a name is blank, has a control character or is repeated, or there are more than 64.
    pub fn new(names: impl IntoIterator<Item = S>) -> Result<Self, NamesError> {
        let mut checked = Self([const { None }; _]);
        for (number, name) in (1..).zip(names) {
            let text = name.as_ref();
            if text.trim().is_empty() {
                return Err(NamesError::Empty(number));
            } else if text.contains(char::is_control) {
                return Err(NamesError::Control(number));
            } else if let Some(twin) = checked.given().position(|other| other.as_ref() == text) {
                return Err(NamesError::Repeated(twin + 1, number));
            }
            *checked.0.get_mut(number - 1).ok_or(NamesError::TooMany)? = Some(name);
        }
        Ok(checked)
    }

    /// The name at `seat`.
    pub fn of(&self, seat: Seat) -> impl fmt::Display {
        const USUAL: [&str; 5] = ["Ned", "Zed", "Jed", "Ted", "Red"];
        let given = self.0[seat.index()].as_ref().map(S::as_ref);
        Name(given.or(USUAL.get(seat.index()).copied()), seat)
    }
}

impl<S> Names<S> {
    /// The names that were given, by seat.
    pub fn given(&self) -> impl Iterator<Item = &S> + Clone {
        self.0.iter().map_while(Option::as_ref)
    }
}

/// The usual names.
impl Default for Names {
    fn default() -> Self {
        Self::USUAL
    }
}

impl<S: fmt::Debug> fmt::Debug for Names<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.given()).finish()
    }
}

struct Name<'a>(Option<&'a str>, Seat);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(name) => f.pad(name),
            None => pad(f, format_args!("Player{}", self.1)),
        }
    }
}

use core::marker::PhantomData;
use core::{array, fmt, iter};

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::settings::MAX_PLAYERS;

/// A list with an item for each player, which needs no allocator.
pub(super) struct Seated<T>([Option<T>; MAX_PLAYERS]);

impl<T> FromIterator<T> for Seated<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().fuse();
        Self(array::from_fn(|_| items.next()))
    }
}

impl<T> IntoIterator for Seated<T> {
    type Item = T;
    type IntoIter = iter::Flatten<array::IntoIter<Option<T>, MAX_PLAYERS>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().flatten()
    }
}

impl<T: Serialize> Serialize for Seated<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first.
        let mut items = self.0.iter().flatten();
        let mut list = serializer.serialize_seq(Some(items.clone().count()))?;
        items.try_for_each(|item| list.serialize_element(item))?;
        list.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Seated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

struct Items<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
    type Value = Seated<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of at most {MAX_PLAYERS} players")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Seated<T>, A::Error> {
        let mut seats = [const { None }; MAX_PLAYERS];
        let mut free = seats.iter_mut();
        while let Some(item) = list.next_element()? {
            *free.next().ok_or_else(|| Error::invalid_length(MAX_PLAYERS + 1, &self))? = Some(item);
        }
        Ok(Seated(seats))
    }
}

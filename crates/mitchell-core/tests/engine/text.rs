//! What displays honours a width, and parses again.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use mitchell_core::*;

fn assert_pads(value: impl Display) {
    let text = value.to_string();
    assert_eq!(
        format!("{value:<50}|{value:*^51}|{value:>50}|{value:1}"),
        format!("{text:<50}|{text:*^51}|{text:>50}|{text}")
    );
}

fn assert_reads_back<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: T) {
    assert_eq!(format!("{value:^20}").to_uppercase().parse::<T>().unwrap(), value);
    assert_pads(value);
}

#[test]
fn values_pad_and_read_back() {
    Family::ALL.into_iter().for_each(assert_reads_back);
    Side::BOTH.into_iter().for_each(assert_reads_back);
    assert_reads_back(Seat { side: Side::EastWest, table: Table(12) });
    for (family, boards_per_round) in [(Family::Mitchell, 3), (Family::Hesitation, 1)] {
        let phantom = "NS2".parse().ok();
        let settings = Settings { family, boards_per_round, phantom, ..Settings::new(5) };
        for sitting in settings.build().unwrap().sittings() {
            assert_pads(sitting);
            assert_pads(sitting.round);
            assert_reads_back(sitting.boards);
            sitting.east_west.into_iter().for_each(assert_reads_back);
        }
    }
    assert_eq!(format!("{:5}|", "NS1".parse::<Pair>().unwrap()), "NS1  |");
}

#[test]
fn other_text_is_refused() {
    assert_eq!("4 – 6".parse().ok(), Boards::new(Board(4), Board(6)));
    for text in ["", "0", "0-3", "6-4", "4-", "-4", "4-6-8", "four"] {
        assert!(text.parse::<Boards>().is_err(), "{text}");
    }
    assert!("N".parse::<Side>().is_err());
    assert_eq!(
        "howell".parse::<Family>().unwrap_err().to_string(),
        "expected mitchell, share-relay, double-weave, web, bowman or hesitation"
    );
}

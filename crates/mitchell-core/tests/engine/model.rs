//! Each movement as it happens in the room: pairs and boards are moved, round by round.

use mitchell_core::{Family, Settings};

/// North-South, East-West (numbered after them) and the board set, for each round and table.
pub fn play(settings: Settings) -> Vec<[usize; 3]> {
    let (family, tables, rounds) =
        (settings.family, settings.tables as usize, settings.rounds.unwrap() as usize);
    let half = tables / 2;
    let sets = match family {
        Family::Web if tables % 2 == 1 && rounds % 2 == 0 => rounds + 1,
        Family::Web => rounds,
        Family::Bowman => tables - 2,
        Family::Hesitation => tables + 1,
        _ => tables,
    };
    let skip = match family {
        Family::Mitchell | Family::Web | Family::Bowman if sets % 2 == 0 => {
            settings.skip_after.map_or(sets / 2, |round| round.0 as usize)
        }
        _ => 0,
    };

    let mut movers: Vec<usize> = (tables + 1..=2 * tables).collect();
    movers.extend((family == Family::Hesitation).then_some(tables));
    // The boards lie round a circle, which relays lengthen. A web has a second one that falls.
    let mut circle: Vec<usize> = (1..=sets).collect();
    let mut falling: Vec<usize> = (0..sets).map(|place| sets - place).collect();
    let near = if family == Family::Bowman {
        tables - 1
    } else if tables % 2 == 0 {
        half
    } else {
        (tables + sets) / 2
    };
    falling.rotate_right((tables - near) % sets);
    falling.rotate_left(1 % sets);

    let mut played = Vec::new();
    for round in 1..=rounds {
        played.extend((0..tables).map(|table| {
            let set = match family {
                Family::ShareRelay if table >= half => circle[(table + 1) % sets],
                Family::Hesitation if table >= half => circle[(table + 2 - tables % 2) % sets],
                Family::Web | Family::Bowman if table >= near => falling[(table - near) % sets],
                _ => circle[table % sets],
            };
            let pivots = family == Family::Hesitation && table == tables - 1;
            [if pivots { movers[tables] } else { table + 1 }, movers[table], set]
        }));

        if family == Family::DoubleWeave {
            let (old_movers, old_circle) = (movers.clone(), circle.clone());
            for table in 0..tables {
                let step = if old_movers[table] % 2 == 1 { 1 } else { tables - 1 };
                movers[(table + step) % tables] = old_movers[table];
                let board_step = if round == half { half } else { tables - step };
                circle[(table + board_step) % tables] = old_circle[table];
            }
        } else {
            movers.rotate_right(1 + usize::from(round == skip));
            circle.rotate_left(1);
            falling.rotate_left(1);
        }
    }
    played
}

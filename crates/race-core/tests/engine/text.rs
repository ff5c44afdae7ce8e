use race_core::{
    Dice, Ending, Event, Game, Names, NamesError, ParseRulesError, Place, Racer, Rules, Script,
    Seat, Settings, State,
};

fn transcript(rules: Rules, dice: &str) -> (String, Option<Ending>) {
    let script = Script(dice.lines().map(|line| line.parse().unwrap()));
    let mut game = Game::new(Settings::default().with_rules(rules), script);
    (game.by_ref().map(|event| format!("{event}\n")).collect(), game.ending())
}

#[test]
fn known_games() {
    for (rules, dice, expected) in [
        (
            Rules::Original,
            include_str!("../data/original.dice"),
            include_str!("../data/original.txt"),
        ),
        (
            Rules::DoublesToRestart,
            include_str!("../data/doubles-to-restart.dice"),
            include_str!("../data/doubles-to-restart.txt"),
        ),
    ] {
        assert_eq!(transcript(rules, dice).0, expected);

        // Cut short, a game goes right up to the throw that is missing.
        for throws in 0..dice.lines().count() {
            let cut: String = dice.split_inclusive('\n').take(throws).collect();
            let missing = expected.find(&format!("{:4}/", throws + 1)).unwrap();
            assert_eq!(
                transcript(rules, &cut),
                (expected[..missing].to_owned(), Some(Ending::OutOfDice))
            );
        }
    }
}

#[test]
fn a_lent_script_keeps_the_throws_that_are_left() {
    let mut script = Script(["6 6", "1 2"].into_iter().flat_map(str::parse::<Dice>));
    let game = Game::new(Settings::new(1, 12, Rules::Original).unwrap(), &mut script);
    assert_eq!(
        (game.last(), script.0.next()),
        (Some(Event::Win { seat: Seat::FIRST }), Dice::new(1, 2))
    );
}

#[test]
fn throws_as_people_write_them() {
    for text in ["3 4", "3,4", "3-4", " 3\t 4 ", "3 - 4", "3;4;", "\"3\",\"4\"", "3–4"] {
        assert_eq!(text.parse::<Dice>().map(Dice::faces), Ok([3, 4]), "{text}");
    }
    for text in ["", "3", "34", "0 4", "3 7", "3 4 5", "-3 4", "3.4", "3-4-5"] {
        assert!(text.parse::<Dice>().is_err(), "{text}");
    }
    assert_eq!(Dice::all().filter(|dice| dice.to_string().parse() == Ok(*dice)).count(), 36);
}

#[test]
fn names() {
    assert_eq!(format!("{:?}", Names::new(["Ann", "Bo"]).unwrap()), r#"["Ann", "Bo"]"#);
    assert_eq!(Names::new(["Ann", " "]), Err(NamesError::Empty(2)));
    assert_eq!(Names::new(["A\nn"]), Err(NamesError::Control(1)));
    assert_eq!(Names::new((0..).map(|n| n.to_string())), Err(NamesError::TooMany));
    let sixth =
        State::starting_at(Settings::new(6, 64, Rules::Original).unwrap(), Seat::new(6).unwrap())
            .unwrap();
    let event = Game::from_state(sixth, Script(Dice::new(1, 2).into_iter())).next().unwrap();
    assert_eq!(event.to_string(), "   1/Player6/3/3");
}

#[test]
fn house_rules_say_what_happened() {
    for (rules, dice, expected) in [
        ("overshoot=bounce", "3 4", "   1/Ned/7/67\nNed bounces back to 61"),
        (
            "overshoot=bounce,collision=knock",
            "5 5",
            "   1/Ned/10/70\nNed gets extra turn - doubles\nNed bounces back to 58\n\
             Ned gets extra turn - collision\nZed loses points and next turn - collision",
        ),
        (
            "overshoot=bounce,collision=none,doubles=none",
            "5 5",
            "   1/Ned/10/70\nNed bounces back to 58",
        ),
        ("overshoot=win", "5 5", "   1/Ned/10/70\nNed wins"),
        ("doubles=none", "1 1", "   1/Ned/2/62"),
        ("doubles=none", "5 5", "   1/Ned/10/70\nNed loses 1/2 points and next turn"),
    ] {
        let settings = Settings::new(2, 64, rules.parse().unwrap()).unwrap();
        let state = State::from_racers(settings, [60, 58].map(Racer::at), Seat::FIRST).unwrap();
        let events = Game::from_state(state, Script(dice.parse().into_iter()));
        assert_eq!(Vec::from_iter(events.map(|event| event.to_string())).join("\n"), expected);
    }
}

#[test]
fn rules_parse_from_what_they_display_and_from_what_people_type() {
    for rules in Rules::all() {
        assert_eq!(rules.to_string().parse(), Ok(rules));
        let with_overshoot = Rules::default().with_overshoot(rules.overshoot());
        assert_eq!(
            with_overshoot.with_collision(rules.collision()).with_doubles(rules.doubles()),
            rules
        );
    }
    for text in ["Original ", "collision=knock", "doubles = extra, COLLISION=Knock,overshoot=halve"]
    {
        assert_eq!(text.parse(), Ok(Rules::Original), "{text}");
    }
    for (text, error) in [
        ("", ParseRulesError::Unknown),
        ("bounce", ParseRulesError::Unknown),
        ("speed=high", ParseRulesError::Unknown),
        ("overshoot=none", ParseRulesError::Overshoot),
        ("collision=", ParseRulesError::Collision),
        ("doubles=win", ParseRulesError::Doubles),
        ("doubles=none,doubles=none", ParseRulesError::Repeated("doubles")),
    ] {
        assert_eq!(text.parse::<Rules>(), Err(error), "{text}");
    }
}

#[test]
fn display_honours_width() {
    let (dice, seat) = (Dice::new(3, 4).unwrap(), Seat::new(7).unwrap());
    assert_eq!(format!("{dice:5}|{dice:*^6}|{dice:2}|{seat:3}"), "3 4  |*3 4**|3 4|  7");
    assert_eq!(format!("{dice:*^7}"), "**3 4**");
    assert_eq!(format!("{:>9}", Names::default().of(seat)), "  Player7");
    assert_eq!(format!("{:>9}", Event::Win { seat: Seat::FIRST }), " Ned wins");
    assert!(Rules::all().all(|rules| format!("{rules:50}").len() == 50));
    let places = [0, 1, 2, 3, 10, 11, 20, 63].map(|n| format!("{:>5}", Place::new(n).unwrap()));
    assert_eq!(places.concat(), "  1st  2nd  3rd  4th 11th 12th 21st 64th");
}

#[test]
fn outcomes_debug_without_their_batch() {
    let outcomes = race_core::Series::new(Settings::default(), 1).outcomes(3..9);
    let text = format!("{outcomes:?}");
    assert!(text.starts_with("Outcomes") && text.len() < 1000, "{text}");
}

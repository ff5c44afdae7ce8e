use race_core::{Dice, Ending, Game, Names, NamesError, Rules, Script, Settings, State};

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
    assert_eq!(Names::new(&["Ann", " "]), Err(NamesError::Empty(2)));
    assert_eq!(Names::new(&["A\nn"]), Err(NamesError::Control(1)));
    let sixth = State::starting_at(Settings::new(6, 64, Rules::Original).unwrap(), 6).unwrap();
    let event = Game::from_state(sixth, Script(Dice::new(1, 2).into_iter())).next().unwrap();
    assert_eq!(event.to_string(), "   1/Player6/3/3");
}

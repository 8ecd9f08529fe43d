//! Othello's games keep their results through every form.

use rowbits::Color;
use rowbits::othello::{Game, Margin, Move, Outcome, Position};
use rowbits::records::othello::Record;

const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn game(text: &str) -> Game {
    text.parse::<Record>().unwrap().game()
}

#[test]
fn a_result_survives_bytes_lines_and_ggf() {
    let margins =
        [Margin::Discs(10), Margin::Resignation, Margin::Time, Margin::Agreement, Margin::Unknown];
    let wins =
        Color::ALL.into_iter().flat_map(|color| margins.map(|margin| Outcome::Win(color, margin)));
    let from_a_board = Game::starting_at(*game("f5d6c3").position());
    for outcome in wins.chain([Outcome::Draw]).map(Some).chain([None]) {
        for mut game in [game("f5d6"), game(WIPE_OUT), from_a_board.clone()] {
            game.set_outcome(outcome);
            assert!(game.position().is_over() || game.outcome() == outcome);
            let record = Record::from_game(&game);
            for copy in
                [Game::unpack(&game.pack()).unwrap(), record.game(), self::game(&record.to_ggf())]
            {
                assert_eq!((&copy, copy.outcome()), (&game, game.outcome()), "{}", record.to_ggf());
            }
            let line = self::game(&record.to_string());
            assert_eq!(
                (&line, line.outcome().map(Outcome::winner)),
                (&game, game.outcome().map(Outcome::winner))
            );
        }
    }
}

#[test]
fn a_result_holds_until_the_game_changes() {
    let mut stated = game("f5d6 30-20");
    assert_eq!(Record::from_game(&Game::unpack(&stated.pack()).unwrap()).to_string(), "f5d6 30-20");
    assert!(stated.play(Move::Pass).is_err() && stated.outcome().is_some());
    assert_eq!(
        (stated.at(2).unwrap().outcome(), stated.at(1).unwrap().outcome()),
        (stated.outcome(), None)
    );
    assert_eq!((stated.at(1), stated.at(3)), (Some(game("f5")), None));
    stated.undo();
    assert_eq!((stated.outcome(), stated.positions()[0]), (None, Position::START));
}

#[test]
fn ggf_keeps_a_variant_and_bad_bytes_are_refused() {
    let anti: Record = "(;GM[Othello]TY[8a]B[f5];)".parse().unwrap();
    assert_eq!(anti.to_ggf().parse::<Record>().unwrap(), anti);
    let bytes = game("f5 1-0").pack();
    assert!((0..21).all(|len| Game::unpack(&bytes[..len]).is_err()));
    for (place, byte) in [(0, 3), (1, 2), (5, 0x18), (18, 10), (19, 60), (21, 0)] {
        let mut damaged = bytes.clone();
        damaged[place] = byte;
        assert!(Game::unpack(&damaged).is_err(), "{place}");
    }
}

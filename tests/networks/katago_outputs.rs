//! Our inputs, endings and scores against those that KataGo 1.17.2 gave.
//!
//! A line of a table has a game, its rules, and from `to_move` on KataGo's output. The game is SGF,
//! or `FILE@MOVES`. Planes and legal points are in reading order, four points to a hexadecimal
//! digit. The games of `katago.tsv` are random ones, chosen to show every rule, plane and ending.
//! The lines of `encore.tsv` have the encore on, and end with the button rule and the phase.

use rowbits::go::{Ending, Game, KataGo, Layout, Rules};
use rowbits::records::go::{Reader, Record, ReplayOptions};
use rowbits::{Channels, Color, Symmetry};

use crate::support::backends;

#[test]
fn generated_games_match_katago() {
    assert_eq!(check_table(include_str!("katago.tsv"), |file| panic!("{file} is no SGF")), 42);
}

#[test]
fn generated_games_match_katago_in_the_encore() {
    assert_eq!(check_table(include_str!("encore.tsv"), |file| panic!("{file} is no SGF")), 30);
}

type ReadFile = fn(&str) -> Vec<u8>;

fn hexadecimal(bits: &[u8]) -> String {
    let digit = |four: &[u8]| four.iter().zip([8, 4, 2, 1]).map(|(bit, value)| bit * value).sum();
    bits.chunks(4).map(digit).map(|digit: u8| format!("{digit:x}")).collect()
}

/// The game of a line, under its rules.
fn game(row: &[&str], read: ReadFile) -> Game {
    let (text, options) = match row[0].rsplit_once('@').filter(|_| !row[0].starts_with('(')) {
        Some((file, moves)) => {
            (read(file), ReplayOptions::new().stop_after(moves.parse().unwrap()))
        }
        None => (row[0].into(), ReplayOptions::new()),
    };
    let record = Reader::new(&text[..]).next().unwrap().unwrap();
    let keys = ["ko", "suicide", "scoring", "tax", "handicap-bonus", "friendly-pass", "komi"];
    let pairs: Vec<_> =
        keys.iter().zip(&row[2..]).map(|(key, value)| format!("{key}={value}")).collect();
    let rules: Rules = pairs.join(",").parse().unwrap();
    if let Some(&button) = row.get(15) {
        let rules = rules.with_encore(true).with_button(button == "yes");
        let game = record.replay(options.rules(rules)).unwrap().into_game();
        let again: Record = Record::from_game(&game).to_string().parse().unwrap();
        let again = again.replay(options.rules(again.rules().unwrap())).unwrap().into_game();
        assert_eq!((again.rules(), again.moves()), (rules, game.moves()));
        return game;
    }
    let played = record.replay(options).unwrap().into_game();
    let mut game = Game::with_rules(played.positions()[0], rules);
    for &(color, mv) in played.moves() {
        if game.play_as(color, mv).is_err() {
            game.set_to_move(color);
            game.play_unchecked(mv);
        }
    }
    game
}

/// Checks each line on every back end, and returns how many there were.
pub fn check_table(table: &str, read: ReadFile) -> usize {
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let mut encoders: Vec<_> = backends().map(|b| (b, KataGo::new())).collect();
    for (line, row) in (2..).zip(&rows) {
        let game = game(row, read);
        let (size, to_move) = (game.position().size(), game.position().to_move());
        let state = match game.ending() {
            None => "open",
            Some(Ending::NoResult) => "no-result",
            Some(_) => "ended",
        };
        assert_eq!((to_move == Color::White, state), (row[9] == "O", row[13]), "line {line}");
        let features: Vec<f32> = row[11].split(',').map(|text| text.parse().unwrap()).collect();
        let layout = Layout::new(size, Channels::First);
        for (b, encoder) in &mut encoders {
            let input = encoder.encode_with(*b, &game);
            let (mut planes, mut legal) = (vec![9; 22 * size.area()], vec![9; size.area() + 1]);
            layout.write_with(*b, &[input.sample()], &mut planes).unwrap();
            for (plane, expected) in row[10].split(',').enumerate() {
                let found = hexadecimal(&planes[plane * size.area()..][..size.area()]);
                assert_eq!(found, expected, "line {line}, plane {plane}, {b}\n{}", game.position());
            }
            // As text, -0.0 differs from 0.0.
            assert_eq!(format!("{:?}", input.features()), format!("{features:?}"), "line {line}");
            assert_eq!(input.legal_moves(), game.legal_moves_with(*b), "line {line}");
            layout
                .write_legal_with(*b, size, Symmetry::Identity, &input.legal_moves(), &mut legal)
                .unwrap();
            assert_eq!(
                (legal.pop(), hexadecimal(&legal)),
                (Some(1), row[12].into()),
                "line {line}"
            );
            // Without the encore's columns, the table has the area score under any rules.
            let mut scored = game.clone();
            if row.len() <= 15 {
                scored.set_rules(game.rules().with_scoring(rowbits::go::Scoring::Area)).unwrap();
            }
            let score = scored.score_with(*b);
            assert_eq!(Ok(-score), row[14].parse(), "line {line}");
            assert_eq!(Ok(game.phase()), row.get(16).unwrap_or(&"0").parse(), "line {line}");
        }
    }
    rows.len()
}

use proptest::prelude::*;
use rowbits::Color::{self, Black, White};
use rowbits::go::{Game, Move, Position, Rules, Size};
use rowbits::records::go::{Reader, Record, ReplayOptions};

use crate::read;
use crate::support::{any_position, seeded};

#[test]
fn game_information_survives_writing() {
    let record = read("(;SZ[9]AP[foxwq]KM[375]RU[Chinese]BR[3段]GC[a\nb]LB[aa:1][bb:2];B[aa]C[c])");
    let expected =
        "(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[7.5]AP[foxwq]RU[Chinese]BR[3段]GC[a\nb]\n;B[aa]C[c])";
    assert_eq!(record.to_string(), expected);
}

#[test]
fn blank_text_reads_back() {
    for (name, text) in [("GC", ""), ("GC", " "), ("GC", "\n \n"), ("C", "\n"), ("EV", "  ")] {
        let mut record = read("(;B[aa])");
        record.set_property(name, text).unwrap();
        assert_eq!(read(record.to_string()).property(name), Some(text), "{name}");
    }
}

#[test]
fn any_komi_reads_back() {
    for rest in ["", "AP[foxwq]", "C[a]", "PB[(\\]\\\\]AB[aa]PL[W];PL[B]", ";B[aa]C[a];AE[aa]"] {
        let mut record = read(format!("(;SZ[2]{rest})"));
        for komi in [3.75, 7.0, 750.0, -750.0] {
            record.set_komi(komi).unwrap();
            let again = read(record.to_string());
            assert_eq!((again.komi(), again.warnings()), (Some(komi), &[][..]), "{rest}");
        }
    }
}

#[test]
fn stored_records_with_a_plain_root_keep_their_komi() {
    for (size, komi) in [("19", 3.75), ("19", 750.0), ("2", 7.0), ("3:2", 375.0)] {
        for rest in [
            "",
            "\n;B[aa];W[]",
            "HA[2]PB[a\\]DT[b]PW[é;\\\\]RE[B+1]AB[aa][ba]AW[ab]AE[bb]PL[W];W[]",
            "PL[W];W[aa]",
        ] {
            let text = format!("(;GM[1]FF[4]CA[UTF-8]SZ[{size}]KM[{komi}]{rest})");
            for file in [text.clone(), format!("\u{feff}{}\n", text.replace('\n', "\r\n"))] {
                let record = read(file);
                assert_eq!((record.komi(), record.warnings()), (Some(komi), &[][..]), "{text}");
                assert_eq!(record.to_string(), text.replace("KM[", "KM[+"));
            }
        }
    }
}

#[test]
fn only_our_own_root_keeps_a_komi_in_stones() {
    let ours = "GM[1]FF[4]CA[UTF-8]SZ[19]KM[3.75]";
    let others = [
        ours.replace("GM[1]FF[4]", "FF[4]GM[1]"),
        ours.replace("CA[UTF-8]", ""),
        ours.replace("KM", "\nKM"),
        ours.replace("KM", "PB[a]KM"),
        ours.replace("KM", ";KM"),
        format!("{ours}PW[a]PB[b]"),
        format!("{ours}PB[a]DT[2016]"),
        format!("{ours}\nRU[Chinese]"),
        format!("{ours}C[a]"),
        format!("{ours}B[bb]"),
    ];
    // Enough games to cross the reader's buffer many times.
    let file: String =
        others.iter().map(|root| format!("(;{ours};W[aa])(;{root};W[aa])")).collect();
    let file = file.repeat(500);
    let found = Reader::new(file.as_bytes()).map(Result::unwrap);
    let found: Vec<_> = found.map(|record| (record.komi(), record.warnings().len())).collect();
    assert_eq!(found, [(Some(3.75), 0), (Some(7.5), 1)].repeat(500 * others.len()));
}

#[test]
fn a_refused_setting_changes_nothing() {
    let mut record = read("(;B[aa])");
    let (before, long) = (record.to_string(), "x".repeat(300_000));
    for (name, text) in [("SZ", "9"), ("B", "bb"), ("a]", ""), ("", ""), ("EV", &long)] {
        assert!(record.set_property(name, text).is_err(), "{name}");
    }
    assert!(record.set_comment(2, "").is_err() && record.set_comment(1, &long).is_err());
    assert_eq!(record.to_string(), before);
}

#[test]
fn text_that_looks_like_sgf_reads_back_from_earlier_versions() {
    for name in ["a日]CA[x", "日];B[aa]", "(;SZ[9];B[aa])", "\x1b日]PW[x", "ソ\\"] {
        let escaped = name.replace('\\', "\\\\").replace(']', "\\]");
        let record = read(format!("(;GM[1]FF[4]CA[UTF-8]SZ[9]PB[{escaped}]PL[B];B[aa])"));
        assert_eq!((record.player(Black), record.moves().count()), (Some(name), 1));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_written_game_reads_back(start in any_position(), seed: u64, name in "[a-zソ \\]\\[\\\\;()]{0,6}[a-z\\\\]") {
        let start = Position::from_board(*start.board(), start.to_move()).unwrap();
        let (mut game, mut random) = (Game::with_rules(start, Rules::BASIC.with_suicide(start.allows_suicide())), fastrand::Rng::with_seed(seed));
        for _ in 0..random.usize(..40) {
            let mv = start.size().point_at(random.usize(..=start.size().area())).map_or(Move::Pass, Move::Play);
            _ = game.play_as(Color::ALL[random.usize(..2)], mv);
        }
        game.set_to_move(Color::ALL[random.usize(..2)]);
        let mut record = Record::from_game(&game);
        record.set_komi(-0.25).unwrap();
        record.set_handicap(2);
        record.set_result(name.trim());
        let read = read(record.to_string());
        let replayed = read.replay(ReplayOptions::new()).unwrap().into_game();
        prop_assert_eq!((replayed.positions(), replayed.moves()), (game.positions(), game.moves()));
        prop_assert_eq!((read.komi(), read.handicap(), read.result()), (Some(-0.25), 2, Some(name.trim())));
    }

    #[test]
    fn any_text_reads_back(texts in [r"([a日ソ \]\[\\;()\x00\x1b]|\(;SZ\[|\]CA\[|;B\[aa\]|\x1b\$B|\x1b\(B){0,8}"; 4]) {
        let mut record: Record = "(;SZ[9];B[aa];W[bb])".parse().unwrap();
        let comment = format!("{}\n{}", texts[2], texts[3]);
        record.set_player(White, &texts[0]);
        record.set_property("EV", &texts[1]).unwrap();
        record.set_comment(1, &texts[2]).unwrap();
        record.set_comment(2, &comment).unwrap();
        let again = read(record.to_string());
        prop_assert!(again.moves().eq(record.moves()));
        prop_assert_eq!(
            [again.player(White), again.property("EV"), again.comment(1), again.comment(2)],
            [&texts[0], &texts[1], &texts[2], &comment].map(|text| Some(&**text))
        );
    }
}

#[test]
fn a_games_rules_and_komi_read_back() {
    for (name, written) in [
        ("chinese,komi=3.75", "RU[chinese]"),
        ("tromp-taylor", "RU[tromp-taylor]"),
        ("aga,tax=all,komi=0.1", "RU[koSITUATIONALscoreAREAtaxALLsui0whbN-1fpok1]"),
        ("tromp-taylor,plain-scoring=no", "RU[koPOSITIONALscoreAREAtaxNONEsui1]"),
        ("aga", "RU[AGA]"),
        ("nz", "RU[NZ]"),
        ("ing,plain-scoring=yes", "RU[GOE]RX[plain-scoring]"),
        ("aga,button=yes", "RU[aga-button]"),
        ("japanese,tax=none,button=yes", "RU[koSIMPLEscoreTERRITORYtaxNONEsui0button1]"),
        ("japanese,encore=yes,plain-scoring=yes", "RU[Japanese]RX[encore,plain-scoring]"),
    ] {
        let rules: Rules = name.parse().unwrap();
        let record = Record::from_game(&Game::with_rules(Position::new(Size::S9), rules));
        assert_eq!(record.to_string().parse::<Record>().unwrap().rules(), Some(rules));
        assert!(record.to_string().contains(written), "{record}");
    }
}

#[test]
fn a_game_that_has_ended_has_its_result() {
    for (rules, passes, expected) in [
        ("chinese,komi=6.1", 2, Some("B+3.9")),
        ("tromp-taylor,komi=10", 2, Some("0")),
        ("aga,komi=12", 2, Some("W+2")),
        ("aga", 1, None),
        ("japanese", 2, Some("B+2.5")),
    ] {
        let size = Size::new(5, 2).unwrap();
        let mut game = Game::with_rules(Position::new(size), rules.parse().unwrap());
        game.play(size.point_at(2).unwrap()).unwrap();
        (0..passes).for_each(|_| _ = game.play(Move::Pass).unwrap());
        assert_eq!(game.outcome().map(|it| it.to_string()).as_deref(), expected);
        assert_eq!(Record::from_game(&game).result(), expected);
    }
}

#[test]
fn an_outcome_prints_as_it_is_read() {
    for text in ["B+R", "W+T", "B+F", "W+", "B+0.5", "0", "Void"] {
        assert_eq!(read(format!("(;RE[{text}])")).outcome().unwrap().to_string(), text);
    }
}

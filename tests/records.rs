#![cfg(feature = "records")]

mod support;

use std::io::{self, Read};

use encoding_rs::{BIG5, Encoding, GBK, ISO_2022_JP, SHIFT_JIS};
use proptest::prelude::*;
use rowbits::Color::{self, Black, White};
use rowbits::go::{Game, KoRule, Move, MoveError, Position, Size};
use rowbits::records::go::{Reader, Record, ReplayOptions};
use rowbits::records::othello;

use support::mailbox::set;
use support::{any_position, at, seeded};

fn read(file: impl AsRef<[u8]>) -> Record {
    let records: Vec<_> = Reader::new(file.as_ref()).collect();
    assert_eq!(records.len(), 1, "{records:?}");
    records[0].clone().unwrap_or_else(|error| panic!("{error}: {}", file.as_ref().escape_ascii()))
}

fn end(file: impl AsRef<[u8]>) -> Position {
    *read(file).replay(ReplayOptions::new()).unwrap().game().position()
}

/// For each game: its number of moves, or its error.
fn outcomes(source: impl Read) -> Vec<String> {
    let replays = Reader::new(source).map(|record| record?.replay(ReplayOptions::new()));
    replays
        .map(|replay| {
            replay.map_or_else(|error| error.to_string(), |replay| replay.moves().to_string())
        })
        .collect()
}

#[test]
fn ordinary_sgf_gives_what_clean_sgf_does() {
    let clean = "(;SZ[9]AB[aa][ab][ba][bb];W[cc];B[];W[dd])";
    for text in [
        "\u{FEFF}(\r\n;SZ[9:9]\r\nAB [aa:bb]\r\n;W[cc]\r\n;B[tt];W[dd]\r\n)\r\n",
        "From: a friend (see[1]) :-(\n\n(AB[bb:aa]SZ[ 9 ];W[cc];B[];W[dd]) Regards (really)",
        "(;GaMe[1]SiZe[9]AddBlack[aa:bb];White[cc];Black[];White[dd])",
        "(;SZ[9]AB[aa:cb]AE[ca:cb]W[cc](;B[](;W[dd])(;W[zz]))(;B[ee]))",
        "(;SZ[9]C[a \\] (;B[ee\\]) \\\\]AB[aa:bb]XY[1][2];W[cc]C[];B[];w[d\nd];)",
    ] {
        assert_eq!(end(text), end(clean), "{text}");
    }
    for mark in ["", "\u{FEFF}"] {
        let text = format!("{mark}{clean}");
        assert_eq!(
            end(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            end(clean)
        );
        assert_eq!(
            end(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
            end(clean)
        );
    }
}

#[test]
fn no_character_of_any_encoding_costs_a_move() {
    for encoding in [SHIFT_JIS, GBK, BIG5, ISO_2022_JP] {
        let encode = |text: &str| {
            Some(encoding.encode(text)).filter(|found| !found.2).map(|found| found.0.to_vec())
        };
        let is_tricky = |c: &char| {
            encode(&c.to_string()).is_some_and(|bytes| bytes.iter().any(|b| b"\\]".contains(b)))
        };
        let tricky: Vec<char> = ('\u{3000}'..='\u{9FFF}').filter(is_tricky).collect();
        assert!(tricky.len() > 40);
        for (index, c) in tricky.iter().enumerate() {
            let (ca, other) =
                (format!("CA[{}]", encoding.name()), tricky[index * 7 % tricky.len()]);
            for name in [format!("{c}"), format!("{other}{c}"), format!("{c} (a) [1d\\]{c}; b")] {
                for root in
                    [format!("{ca}PB[{name}]"), format!("PB[{name}]{ca}"), format!("PB[{name}]")]
                {
                    let record = read(
                        encode(&format!("(;SZ[9]{root};B[aa]C[{name}];W[bb]C[{name}])")).unwrap(),
                    );
                    assert_eq!(record.moves().count(), 2, "{} {root}", encoding.name());
                    if root.contains("CA") {
                        assert_eq!(record.player(Black), Some(&*name.replace('\\', "")), "{root}");
                    }
                }
            }
        }
    }
}

#[test]
fn text_that_will_not_decode_is_no_error() {
    for root in [
        &b"CA[Shift_JIS]PB[\x83]"[..],
        b"CA[UTF-8]PB[\x83\\]",
        b"CA[nonsense]PB[\xFF]",
        b"PB[Jos\xE9\\]: hi]",
        b"CA[GBK]PB[\xE6\xAE\xB5]",
    ] {
        assert_eq!(
            read([b"(;", root, b";B[aa];W[bb])"].concat()).moves().count(),
            2,
            "{}",
            root.escape_ascii()
        );
    }
}

#[test]
fn brackets_in_chat_are_not_taken_for_properties() {
    for (encoding, word) in [(GBK, "黑棋"), (SHIFT_JIS, "ｱｲｳ"), (encoding_rs::WINDOWS_1252, "café")]
    {
        for chat in
            [format!("(see [{word}\\]) Tom [3d\\]: hi"), format!("[{word}\\]\nBob [{word}\\]: hi")]
        {
            for label in [format!("CA[{}]", encoding.name()), String::new()] {
                let game = format!("(;{label};B[aa]C[{chat}];W[bb];B[cc])");
                assert_eq!(read(encoding.encode(&game).0).moves().count(), 3, "{game}");
            }
        }
    }
    // Each of these values would have the reader look through all the others.
    assert_eq!(outcomes(format!("(;LB{};B[aa])", "[\x1b$B]".repeat(40_000)).as_bytes()), ["1"]);
}

#[test]
fn an_unclosed_game_spares_those_after_it() {
    let found = outcomes("(;SZ[9];B[aa]\n(;FF[4];B[aa](;W[bb]))\n(;C[a]SZ[9]\n(;GM[1])".as_bytes());
    let cut_off = |line| format!("line {line}: the game is cut off: it has no closing \")\"");
    assert_eq!(found, [&cut_off(1), "2", &cut_off(3), "0"]);
    assert_eq!(outcomes("(;B[aa](;W[bb])(;SZ[19];W[cc]))".as_bytes()), ["2"]);
}

#[test]
fn names_are_decoded_by_mark_label_validity_or_guess() {
    let name = |encoding: &'static Encoding, text: &str| {
        read(encoding.encode(text).0).player(White).map(String::from)
    };
    assert_eq!(name(encoding_rs::UTF_8, "\u{FEFF}(;CA[GBK]PW[é])").unwrap(), "é");
    assert_eq!(name(encoding_rs::WINDOWS_1252, "(;PW[é]CA[ISO8859_1])").unwrap(), "é");
    assert_eq!(name(encoding_rs::UTF_8, "(;PW[三段\\] a\\\nb\nc])").unwrap(), "三段] ab c");
    assert_eq!(name(SHIFT_JIS, "(;PW[たなか]C[これは囲碁の棋譜です。])").unwrap(), "たなか");
}

#[test]
fn facts_are_read() {
    let komi = |root: &str| read(format!("(;{root})")).komi().unwrap();
    assert_eq!(
        ["", "KM[]", "KM[6,5]", "KM[-3]", "KM[375]"].map(komi),
        [0.0, 0.0, 6.5, -3.0, 375.0]
    );
    let fox = |written| komi(&format!("KM[{written}]AP[GNU Go:3.8]AP[foxwq]"));
    assert_eq!(
        [275, 325, 350, 375, 550, 650, 700, 750, 0].map(fox),
        [5.5, 6.5, 7.0, 7.5, 5.5, 6.5, 7.0, 7.5, 0.0]
    );
    let record = read("(;HA[3]RE[W+0.5])");
    assert_eq!((record.size(), record.handicap(), record.result()), (Size::S19, 3, Some("W+0.5")));
}

#[test]
fn tt_is_a_point_only_on_large_boards() {
    let first = |size| read(format!("(;SZ[{size}];B[tt])")).moves().next().unwrap().1;
    assert_eq!(
        ["9", "19", "20", "21"].map(first),
        [Move::Pass, Move::Pass, at("tt").into(), at("tt").into()]
    );
    assert!(outcomes(&b"(;SZ[21:19];B[tt])"[..])[0].contains("off the 21x19 board"));
}

#[test]
fn the_player_to_move_follows_the_record() {
    let after = |moves, nodes: &str| {
        let replay =
            read(format!("(;{nodes})")).replay(ReplayOptions::new().stop_after(moves)).unwrap();
        replay.game().position().to_move()
    };
    let cases: [(usize, &str, Color); 8] = [
        (0, "", Black),
        (0, "HA[2]", White),
        (0, "HA[2];B[aa]", Black),
        (0, "PL[W];B[aa]", White),
        (1, ";B[aa];B[bb]", White),
        (1, ";B[aa]PL[B]", White),
        (1, ";B[aa];PL[B]", Black),
        (1, ";B[aa];AB[cc]", White),
    ];
    cases
        .into_iter()
        .for_each(|(moves, nodes, color)| assert_eq!(after(moves, nodes), color, "{nodes}"));
}

#[test]
fn broken_rules_are_played_with_a_warning_and_setup_lifts_the_ban() {
    let ko = "(;SZ[5];B[bb];W[ab];B[ca];W[ba];B[aa]";
    let warnings = |rest: &str| {
        let replay = read(format!("{ko}{rest})"))
            .replay(ReplayOptions::new().ko_rule(KoRule::Positional))
            .unwrap();
        replay
            .warnings()
            .iter()
            .map(|warning| (warning.move_number(), warning.reason()))
            .collect::<Vec<_>>()
    };
    assert_eq!(end(format!("{ko})")).ko(), Some(at("ba")));
    assert_eq!(warnings(";W[ba]"), [(6, MoveError::Ko)]);
    assert_eq!(warnings(";W[];B[];W[ba]"), [(8, MoveError::Superko)]);
    assert_eq!(warnings(";W[ba]AE[ee]"), []);
    assert_eq!(end("(;B[ab];W[];B[ba];W[aa])").board().occupied(), set([at("ab"), at("ba")]));
}

#[test]
fn a_bad_game_names_its_place_and_spares_the_next() {
    for (game, message) in [
        ("(;GM[2])", "line 2: GM \"2\": the game is not Go"),
        (
            "(;SZ[25])",
            "line 2: SZ \"25\": a board's width and height must each be a number from 1 to 21",
        ),
        ("(;B[aa];SZ[9])", "line 2: SZ \"9\": the board is already 19x19"),
        ("(;KM[\x1b[2J])", "line 2: KM \"\\u{1b}[2J\": the komi is not a number"),
        ("(;B[aa]\n;W[aa])", "line 3: move 2, white A19: the point is occupied"),
        ("(;SZ[9];B[aj])", "line 2: move 1, black [aj]: off the 9x9 board"),
        ("(;B[a])", "line 2: B \"a\": move 1: a point is two letters"),
        ("(;B[aa][bb])", "line 2: B \"bb\": a move has only one point"),
        ("(;AB[aa:tt])", "line 2: setup point [ta] is off the 19x19 board"),
        ("(;AB[aa]AW[ab][ba])", "line 2: setup: the chain at A19 has no liberties"),
        ("(;B[aa] oops ;W[bb])", "line 2: expected a property, found \"oops\""),
        ("(;PB[Lee (KR [9p])]PW[Ke];BL[9]B[aa])", "line 2: moves follow the game's closing \")\""),
        ("(;B[aa]);W[bb])", "line 2: moves follow the game's closing \")\""),
    ] {
        assert_eq!(outcomes(format!("(;B[aa])\r\n{game}\n(;)").as_bytes()), ["1", message, "0"]);
    }
    assert_eq!(
        outcomes(&b"(;B[aa];W[bb]"[..]),
        ["line 1: the game is cut off: it has no closing \")\""]
    );
    assert_eq!(
        outcomes(&b"(;B[aa];W[b"[..]),
        ["line 1: the game is cut off: a value has no closing \"]\""]
    );
    assert_eq!(outcomes(&b" \n"[..]), ["the input is empty"]);
    assert!(outcomes(&b"hello"[..])[0].starts_with("line 1: no SGF game, and not a diagram"));
    assert!(read("(;B[aa])").replay(ReplayOptions::new().stop_after(2)).is_err());
}

#[test]
fn real_extremes_are_read_and_limits_refuse() {
    let nested = format!("(;{}{})", "(;B[]".repeat(90_000), ")".repeat(90_000));
    assert_eq!(outcomes(nested.as_bytes()), ["90000"]);
    assert_eq!(
        Reader::new("(;SZ[9];B[aa])\n".repeat(100_000).as_bytes()).filter(Result::is_ok).count(),
        100_000
    );
    let long = format!("(;{})(;)", ";B[]".repeat(100_001));
    assert!(
        matches!(&outcomes(long.as_bytes())[..], [first, second] if first.contains("limit of 100000") && second == "0")
    );
    assert!(
        matches!(&outcomes(b"(;C[".chain(io::repeat(b'x')))[..], [only] if only.contains("limit of 64 MiB"))
    );
    let endless: Vec<_> = othello::Reader::new(io::repeat(b' ')).collect();
    assert!(
        matches!(&endless[..], [Err(error)] if error.is_fatal() && error.to_string().contains("limit of 1 MiB"))
    );
}

#[test]
fn printed_positions_are_found_among_commentary() {
    let position = end("(;SZ[5];B[bb];W[ab];B[ca];W[ba];B[aa])");
    assert_eq!(end(position.to_string()).key(), position.key());
    assert_eq!(
        outcomes(format!("Title\n\n{position}\n\nA remark\n\n{position}\n").as_bytes()),
        ["0", "0"]
    );
}

#[test]
fn a_bad_diagram_among_good_ones_is_reported() {
    let text = "Problem 1\n\nX .\n. .\n\nWhite to move\n\nX .\n. 0 .\n\n. O\nBlack to move\n";
    for text in [text.into(), text.replace('\n', "\r"), text.replace('\n', "\r\n")] {
        assert_eq!(
            outcomes(text.as_bytes()),
            ["0", "line 9: '0' is not a stone or an empty point", "0"]
        );
        let first = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(first.replay(ReplayOptions::new()).unwrap().game().position().to_move(), White);
    }
}

fn othello_outcomes(text: &str) -> Vec<String> {
    let records = othello::Reader::new(text.as_bytes());
    records
        .map(|record| record.map_or_else(|error| error.to_string(), |record| record.to_string()))
        .collect()
}

#[test]
fn othello_lines_are_read_however_they_are_typed() {
    let text = "\u{FEFF}f5d6c3\r\n\r\n% a remark\rF5 D6 C3\n1. F5 D6 2. C3 \nf5,d6,c3";
    assert_eq!(othello_outcomes(text), ["f5d6c3"; 4]);
    let until_pass = "d3c3b3b2f5a3a1c1";
    for pass in ["", "pa", " PS ", "pass"] {
        let record: othello::Record = format!("{until_pass}{pass}e3 34-30").parse().unwrap();
        assert_eq!((record.moves()[8], record.moves().len()), (rowbits::othello::Move::Pass, 10));
        assert_eq!(record.result(), Some([34, 30]));
    }
    assert_eq!(othello_outcomes("d3c3b3b2f5a3a1c1 pass % a remark"), ["d3c3b3b2f5a3a1c1pa"]);
    let rows = |center: &str| format!("{0}{center}{0}", "-".repeat(27));
    let board = format!("{} X; D3:+0;", rows("OX------XO"));
    assert_eq!(
        othello_outcomes(&format!("{board}\n{} b ;d3 : 0", rows("w*..  ....Bo"))),
        [&*board; 2]
    );
}

#[test]
fn a_bad_othello_line_names_its_place_and_spares_the_next() {
    let start = format!("{0}OX------XO{0}", "-".repeat(27));
    for (line, message) in [
        ("f5f5", "move 2, white f5: the square is occupied"),
        ("f5a1", "move 2, white a1: the move flips no disc"),
        ("f5pa", "move 2, white pass: a player who has a move may not pass"),
        ("f5i9", "expected a move, found \"i9\""),
        ("f5 34-30 d6", "expected a move, found \"34-30 d6\""),
        ("e6f4e3f6g5d6e7f5c5a1", "move 10, a1: the game is over"),
        (&start, "a board has 65 symbols, 64 squares and the side to move; this has 64"),
        (&format!("{start} -"), "the side to move must be X or O"),
        (&format!("?{start}"), "'?' is not a disc or an empty square"),
        (&format!("{start} X; F5:+1; F5:-3"), "f5 has two scores"),
        ("f5 64-1", "the result 64-1 has over 64 discs"),
        (&format!("{start} X; A1:+2"), "scored move a1: the move flips no disc"),
    ] {
        assert_eq!(
            othello_outcomes(&format!("f5\n{line}\nd3")),
            ["f5", &format!("line 2: {message}"), "d3"]
        );
    }
    assert_eq!(othello_outcomes("\n"), ["the input has no game or board"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_written_game_reads_back(start in any_position(), seed: u64, name in "[a-zソ \\]\\[\\\\;()]{0,6}[a-z\\\\]") {
        let start = Position::from_board(*start.board(), start.to_move()).unwrap();
        let (mut game, mut random) = (Game::new(start, KoRule::Simple), fastrand::Rng::with_seed(seed));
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
}

use std::io::{self, Read};

use rowbits::Color::{self, Black, White};
use rowbits::go::{KoRule, Move, MoveError, Rules};
use rowbits::records::go::{Reader, ReplayOptions};
use rowbits::records::othello;

use crate::support::{at, mailbox::set};
use crate::{end, outcomes, read};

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
            .replay(ReplayOptions::new().rules(Rules::BASIC.with_ko(KoRule::Positional)))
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
        ("(;GM[\x1b[2J])", "line 2: GM \"\\u{1b}[2J\": the game is not Go"),
        ("(;B[aa]\n;W[aa])", "line 3: move 2, white A19: the point is occupied"),
        (
            "(;B[aa];W[ab]\n;B[ac]\r\n;W[ad]C[\n];B[aa];W[bb])",
            "line 5: move 5, black A19: the point is occupied",
        ),
        ("(;B[aa];W[ab]\n[ac];B[ad])", "line 2: W \"ac\": a move has only one point"),
        ("(;SZ[9];B[aj])", "line 2: move 1, black [aj]: off the 9x9 board"),
        ("(;B[a])", "line 2: B \"a\": move 1: a point is two letters"),
        ("(;B[aa][bb])", "line 2: B \"bb\": a move has only one point"),
        ("(;AB[aa:tt])", "line 2: setup point [ta] is off the 19x19 board"),
        ("(;AB[aa]AW[ab][ba])", "line 2: setup: the chain at A19 has no liberties"),
        ("(;B[aa] oops ;W[bb])", "line 2: expected a property, found \"oops\""),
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
fn an_unescaped_bracket_is_named_as_the_cause() {
    for root in ["PB[first[5k]]", "C[Tom [3d]: hi (really)]", "PB[Lee (KR [9p])]", "C[a [b] :-( ]"]
    {
        let file = format!("(;SZ[9]{root}PW[b];B[aa](;W[bb])(;W[cc]))\n(;SZ[9];B[aa])");
        let found = outcomes(file.as_bytes());
        assert!(found[0].contains("\"]\" inside text needs a backslash"), "{found:?}");
        assert_eq!(found[1..], ["1"], "{root}");
    }
}

#[test]
fn every_repetition_in_a_long_game_gets_its_warning() {
    let record = read(format!("(;SZ[2:1]{})", ";B[aa];W[ba]".repeat(50_000)));
    let replay = record
        .replay(ReplayOptions::new().rules(Rules::BASIC.with_ko(KoRule::Situational)))
        .unwrap();
    assert_eq!((replay.moves(), replay.warnings().len()), (100_000, 99_998));
}

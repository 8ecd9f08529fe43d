//! Othello files as GGS, Edax and Egaroucid write them.

use rowbits::Color::{Black, White};
use rowbits::records::othello::Margin::{Agreement, Discs, Resignation, Time, Unknown};
use rowbits::records::othello::Outcome::{Draw, Win};
use rowbits::records::othello::Record;

use crate::othello::{base, outcomes};

const CELLS: &str = "------------------O-------OXX-----OOX--------X------------------";
/// Black wins by 64.
const WIPE_OUT: &str = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]";

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{error}: {text}"))
}

#[test]
fn a_ggf_result_with_a_cause_names_the_winner_and_counts_no_discs() {
    for (result, outcome, discs) in [
        ("-64.000:r", Some(Win(White, Resignation)), None),
        ("+12.00:t", Some(Win(Black, Time)), None),
        ("-2:s", Some(Win(White, Agreement)), None),
        ("+0.000:s", Some(Draw), None),
        ("+0.000:r", None, None),
        ("+3.00", Some(Win(Black, Unknown)), None),
        ("-2.00", Some(Win(White, Discs(2))), Some([31, 33])),
        ("-0.00", Some(Draw), Some([32, 32])),
        ("?", None, None),
        ("nan", None, None),
    ] {
        let record = read(&format!("(;GM[Othello]RE[{result}]B[f5];)"));
        assert_eq!((record.outcome(), record.result()), (outcome, discs), "{result}");
    }
}

#[test]
fn only_a_cause_outranks_the_last_board() {
    let outcome = |head| read(&format!("(;GM[Othello]{head}{WIPE_OUT};)")).outcome();
    assert_eq!(outcome("RE[-2.00:t]"), Some(Win(White, Time)));
    assert_eq!([outcome("RE[-2.00]"), outcome("")], [Some(Win(Black, Discs(64))); 2]);
    assert_eq!(outcome("TY[8a]RE[-64.00:r]"), None);
}

#[test]
fn a_result_as_in_chess_names_the_winner_and_counts_no_discs() {
    for (result, outcome) in [
        ("1-0", Win(Black, Unknown)),
        ("0-1", Win(White, Unknown)),
        ("1/2-1/2", Draw),
        ("½-½", Draw),
    ] {
        for game in [
            format!("[Result \"{result}\"]\n\n1. f5 d6 {result}"),
            format!("[Result \"{result}\"]\n[FEN \"{CELLS} X\"]\n1. b5 g7"),
            format!("[Result \"*\"]\n1. f5 d6 {result}"),
            format!("1. f5 d6 {result}"),
        ] {
            let record = read(&game);
            let found = (record.moves().len(), record.outcome(), record.result());
            assert_eq!(found, (2, Some(outcome), None), "{game}");
        }
    }
    assert_eq!(read("[Result \"1-0\"]\nf5 40-24").outcome(), Some(Win(Black, Discs(16))));
    assert_eq!(read("[Result \"*\"]\nf5 *").outcome(), None);
}

#[test]
fn a_repeated_tag_does_not_split_a_game() {
    for first in ["[Event \"?\"]\n", ""] {
        let game = format!("{first}[Date \"2026.??.??\"]\n[Date \"0.0.0\"]\n\n 1. f5 d6 2. c3 *\n");
        assert_eq!(outcomes(&game.repeat(2)), ["f5d6c3"; 2]);
    }
    let game = "[Date \"a\"]\n[Result \"0-1\"]\n[Date \"a\"]\n\n1. f5 d6\n";
    assert_eq!(outcomes(&game.repeat(2)), ["f5d6 0-1"; 2]);
    assert_eq!(read(game).outcome(), Some(Win(White, Unknown)));
    let names = "[Black \"a\"]\n[White \"b\"]\n";
    assert_eq!(outcomes(&format!("{names}\n{names}f5")), ["line 1: the game has no move", "f5"]);
    let boards = format!("[FEN \"{CELLS} X\"]\n[FEN \"{CELLS} O\"]");
    assert_eq!(outcomes(&boards), [format!("{CELLS} X;"), format!("{CELLS} O;")]);
}

#[test]
fn a_fen_may_be_written_as_in_chess() {
    let game = |fen: &str| outcomes(&format!("[FEN \"{fen}\"]\n*")).concat();
    assert_eq!(game("8/8/5p2/2PPp3/2Ppp3/2P5/8/8 b - - 0 1"), format!("{CELLS} X;"));
    assert_eq!(game("8/8/5p2/2PPp3/2Ppp3/2P5/8/8 w"), format!("{CELLS} O;"));
    for (fen, message) in [
        ("8/8/8 b", "a FEN board has 8 rows; this has 3"),
        ("8/8/8/3pP4/3Pp2/8/8/8 b", "the FEN row \"3Pp2\" is not 8 squares of p, P and digits"),
        ("8/8/8/3kK3/8/8/8/8 b", "the FEN row \"3kK3\" is not 8 squares of p, P and digits"),
        ("8/8/8/3pP3/3Pp3/8/8/8 - - 0 1", "the side to move in FEN must be b or w"),
    ] {
        assert_eq!(game(fen), format!("line 1: {message}"));
    }
}

#[test]
fn moves_or_a_score_may_follow_a_board_without_a_semicolon() {
    for (rest, written) in [
        (" X b5g7", "X; b5g7"),
        ("b B5 G7", "X; b5g7"),
        (" X -4", "X; -4;"),
        (" X B5:+2; +2;", "X; +2; B5:+2;"),
        (" 4", "X; +4;"),
        ("\t-12 ", "X; -12;"),
    ] {
        assert_eq!(outcomes(&format!("{CELLS}{rest}")), [format!("{CELLS} {written}")]);
    }
    let end = read(&format!("{CELLS} X b5g7")).end();
    assert_eq!([end.discs(Black).len(), end.discs(White).len()], [4, 6]);
}

#[test]
fn a_board_with_a_cell_too_few_or_too_many_is_refused_whatever_follows() {
    for cells in [&CELLS[1..], &format!("-{CELLS}")] {
        for rest in ["4", "-4", "X 4", "X -4", "X b5g7", "b5g7"] {
            let line = format!("{cells} {rest}");
            assert!(line.parse::<Record>().is_err(), "{line}");
        }
    }
    assert!(format!("{CELLS} b5g7").parse::<Record>().is_err());
    assert!(format!("{CELLS} 66").parse::<Record>().is_err());
}

#[test]
fn unused_wthor_moves_may_be_92() {
    assert_eq!(outcomes(&base(1, 8, &[&[56, 64, 92, 92]])), ["f5d6 40-24"]);
}

#[test]
fn sgf_is_refused_by_name_and_its_variations_are_no_games() {
    let message =
        "line 1: the game is in SGF, which is not read for Othello: save it as GGF or PGN";
    for game in [
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6];B[c3])",
        "(;GM[2](;B[f5](;W[d6])(;W[f6]))(;B[d3]))",
        "(;GM[2](;B[f5]",
    ] {
        assert_eq!(outcomes(&format!("{game}\n(;GM[Othello]B[c4];)")), [message, "c4"]);
    }
}

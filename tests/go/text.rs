use proptest::prelude::*;
use rowbits::go::{Board, Move, ParsePointError, Position, Size};

use crate::support::{any_position, at, seeded};

#[test]
fn diagrams_are_read_however_they_are_typed() {
    let clean: Board = "X . O\n. X O".parse().unwrap();
    for text in [
        "X.O\n.XO",
        "\u{FEFF}\r\n# + o\r\n+ @ W\r\n\r\n",
        "B\t.\tW\r.\tx\tW",
        "  A B C\n2 X . O 2\n1 . X O 1\n  A B C",
        "abc\n1X.O\n\n2.XO",
        " +-------+\n2| X . O |\n1| .(X)O |\n +-------+",
    ] {
        assert_eq!(text.parse(), Ok(clean), "{text:?}");
    }
}

#[test]
fn a_bad_diagram_names_its_line_and_cause() {
    let too_wide = ".".repeat(22);
    for (text, message) in [
        ("", "line 1: the diagram has no points"),
        ("X .\nX", "line 2: 1 columns, where the first row has 2"),
        ("X \u{1b}", "line 1: '\\u{1b}' is not a stone or an empty point"),
        ("X . 0\n. . 0", "line 1: '0' is not a stone or an empty point"),
        ("X .\n\nX .", "line 3: more text after the end of the diagram"),
        ("3 X .\n1 . .", "line 1: expected row number 2: a row is missing or misnumbered"),
        ("A B C\nX .", "line 1: 3 columns, where the first row has 2"),
        (". X\nX O", "line 2: the chain at B1 has no liberties"),
        ("X . .\nWhite to move, ko at B1", "line 2: B1 is not a ko for the player to move"),
        (&too_wide, "line 1: the diagram is larger than 21x21"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert_eq!(error, message);
    }
}

#[test]
fn points_have_gtp_names() {
    let size = Size::new(21, 5).unwrap();
    for (name, point) in [("A1", "ae"), ("h5", "ha"), ("J5", "ia"), ("V2", "ud")] {
        assert_eq!(size.parse_point(name), Ok(at(point)));
        assert_eq!(size.name(at(point)).to_string(), name.to_uppercase());
    }
    assert_eq!(format!("{:>3}{size:>5}", size.name(at("ae"))), " A1 21x5");
    assert_eq!(size.parse_move("PASS"), Ok(Move::Pass));
    for name in ["", "A", "I3", "3A", "A+1", "é1", "A1 "] {
        assert_eq!(size.parse_point(name), Err(ParsePointError::Malformed), "{name}");
    }
    for name in ["A0", "A6", "W1", "A99999999999999999999999"] {
        assert_eq!(size.parse_point(name), Err(ParsePointError::OffBoard(size)), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_printed_position_reads_back(position in any_position()) {
        let read: Position = position.to_string().parse().unwrap();
        prop_assert_eq!((read.board(), read.key()), (position.board(), position.key()));
    }
}

use proptest::prelude::*;
use rowbits::Color::{Black, White};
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
fn diagrams_are_read_as_other_programs_print_them() {
    let clean: Board = ". . O\nX . .\n. X .".parse().unwrap();
    for (text, player) in [
        (
            "= \n   A B C\n 3 . . O 3\n 2 X + . 2     WHITE (O) has captured 0 stones\n \
             1 . X . 1     BLACK (X) has captured 10 stones\n   A B C\n",
            Black,
        ),
        (
            "= MoveNum: 3 HASH: 0B1F\n   A B C\n 3 . . O2\n 2 X1. .\n 1 . X3.\nNext player: White\n\
             Rules: {\"ko\":\"SIMPLE\"}\nB stones captured: 0\nW stones captured: 0\n",
            White,
        ),
        ("$$Wc Box\n$$ +-------+\n$$ | a . @ |\n$$ | X , . |\n$$ | . Y C |\n$$ +-------+", White),
        ("White to play. Ko is a failure\n..O\nX..\n.X.", White),
        ("Problem 3: white to play\n\n..O\nX..\n.X.\n\nGood luck!", White),
        (". . O   B has 2\nX . . White to move\n.\u{3000}X\u{2009}.", White),
        ("## Study\n. . O1\nX . .\n. X .\nWhite\u{A0}to\u{A0}move.", White),
    ] {
        let position: Position = text.parse().unwrap_or_else(|error| panic!("{error}: {text}"));
        assert_eq!((position.board(), position.to_move()), (&clean, player), "{text}");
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
        ("X . .\nWhite to move, ko at B1.", "line 2: B1 is not a ko for the player to move"),
        (
            "X . .\nWhite to move, ko on B1",
            "line 2: expected a line such as \"White to move, ko at D4\"",
        ),
        ("Title\nX Q .\n. . .\n. . .", "line 2: 'Q' is not a stone or an empty point"),
        ("X..\n...\n.*.\nThe end", "line 3: '*' is not a stone or an empty point"),
        ("2 X . 2\n1 * . 1   BLACK (X) has 0", "line 2: '*' is not a stone or an empty point"),
        ("Wait\n...", "line 1: 'a' is not a stone or an empty point"),
        ("$$W\n$$ X .\n$$ . .\nBlack to move", "line 4: both players are said to be next"),
        ("$$ | X .\n$$ | . .", "line 1: the diagram shows only a part of the board"),
        ("$$ -----\n$$ X . .\n$$ . . .", "line 1: the diagram shows only a part of the board"),
        ("$$ | X . |\n$$ +-----+", "line 2: the diagram shows only a part of the board"),
        ("$$ | X . . |\n$$ | . 1 . |", "line 2: '1' is not a stone or an empty point"),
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

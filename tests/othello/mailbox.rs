use rowbits::Color;
use rowbits::othello::{Mailbox, Move, MoveError, Position, SetupError, Square};

#[test]
fn the_initial_array_is_norvigs() {
    let digits: String = Mailbox::START.cells().iter().map(u8::to_string).collect();
    let rows = ["3333333333", "3000000003", "3000210003", "3000120003"];
    assert_eq!(digits, [0, 1, 1, 1, 2, 3, 1, 1, 1, 0].map(|row| rows[row]).concat());
    assert_eq!(Mailbox::START.to_position(Color::Black), Position::START);
    assert_eq!(Mailbox::from_cells(*Mailbox::START.cells()), Ok(Position::START.into()));
    let printed = Position::START.to_string();
    assert!(
        printed.starts_with("  a b c d e f g h\n1 . .")
            && printed.contains("\n4 . . . O X . . .\n5 . . . X O")
    );
}

#[test]
fn squares_have_both_notations() {
    for (name, number, index) in [("a1", 11, 0), ("h1", 18, 7), ("a8", 81, 56), ("h8", 88, 63)] {
        let square: Square = name.parse().unwrap();
        assert_eq!(
            (square.to_string().as_str(), square.number(), square.index()),
            (name, number, index)
        );
        assert_eq!(
            (number.to_string().parse(), Square::from_number(number)),
            (Ok(square), Some(square))
        );
    }
    assert!(
        ["", "a", "i1", "a9", "19", "09", "a1 ", "é"]
            .iter()
            .all(|name| name.parse::<Move>().is_err())
    );
    assert!(
        [0, 10, 19, 20, 89, 91, 111]
            .into_iter()
            .all(|number| Square::from_number(number).is_none())
    );
    assert_eq!((Square::from_index(64), Square::new(8, 0)), (None, None));
}

#[test]
fn bad_squares_and_cells_are_refused() {
    let mut board = Mailbox::START;
    for (square, error) in [
        (0, MoveError::OffBoard),
        (usize::MAX, MoveError::OffBoard),
        (44, MoveError::Occupied),
        (11, MoveError::NoFlips),
    ] {
        assert_eq!(board.play(Color::Black, square), Err(error));
    }
    assert_eq!(board, Mailbox::START);
    assert_eq!(
        (board.bracketing_piece(Color::Black, 0, -11), board.bracketing_piece(Color::Black, 44, 0)),
        (None, None)
    );
    for (cell, value) in [(0, 0), (11, 3), (55, 4)] {
        let mut cells = *board.cells();
        cells[cell] = value;
        assert_eq!(Mailbox::from_cells(cells), Err(SetupError::Cell(cell)));
    }
}

use rowbits::othello::Move;
use rowbits::records::othello;

fn outcomes(text: &(impl AsRef<[u8]> + ?Sized)) -> Vec<String> {
    let records = othello::Reader::new(text.as_ref());
    records
        .map(|record| record.map_or_else(|error| error.to_string(), |record| record.to_string()))
        .collect()
}

#[test]
fn othello_lines_are_read_however_they_are_typed() {
    let text = "\u{FEFF}f5d6c3\r\n\r\n% a remark\rF5 D6 C3\n1. F5 D6 2. C3 \nf5,d6,c3";
    assert_eq!(outcomes(text), ["f5d6c3"; 4]);
    let until_pass = "d3c3b3b2f5a3a1c1";
    for pass in ["", "pa", " PS ", "pass"] {
        let record: othello::Record = format!("{until_pass}{pass}e3 34-30").parse().unwrap();
        assert_eq!((record.moves()[8], record.moves().len()), (Move::Pass, 10));
        assert_eq!(record.result(), Some([34, 30]));
    }
    assert_eq!(outcomes("d3c3b3b2f5a3a1c1 pass % a remark"), ["d3c3b3b2f5a3a1c1pa"]);
    let rows = |center: &str| format!("{0}{center}{0}", "-".repeat(27));
    let board = format!("{} X; D3:+0;", rows("OX------XO"));
    assert_eq!(outcomes(&format!("{board}\n{} b ;d3 : 0", rows("w*..  ....Bo"))), [&*board; 2]);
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
            outcomes(&format!("f5\n{line}\nd3")),
            ["f5", &format!("line 2: {message}"), "d3"]
        );
    }
    assert_eq!(outcomes("\n"), ["the input has no game or board"]);
}

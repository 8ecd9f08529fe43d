use rowbits::othello::{Move, Position};
use rowbits::records::othello;

pub fn outcomes(text: &(impl AsRef<[u8]> + ?Sized)) -> Vec<String> {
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
    for pass in ["", "pa", " PS ", "pass", "@@"] {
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

const CELLS: &str = "---------------------------OX------XO---------------------------";

#[test]
fn a_board_may_be_followed_by_its_score_or_by_moves() {
    for (rest, written) in
        [("X; +0;", "X; +0;"), ("O; E3 d3 % note", "O; e3d3"), ("X;-2;F5:0;f5", "X; -2; F5:+0; f5")]
    {
        assert_eq!(outcomes(&format!("{CELLS} {rest}")), [format!("{CELLS} {written}")]);
    }
    let stuck = format!("OX{} X", "-".repeat(62));
    assert_eq!(outcomes(&format!("{stuck}; @@:-64;")), [format!("{stuck}; PS:-64;")]);
    assert_eq!(outcomes(&format!("{stuck}; c1")), [format!("{stuck}; c1 0-64")]);
}

#[test]
fn a_pgn_game_is_one_record_however_it_is_laid_out() {
    for game in [
        "[Event \"a\"]\n[Result \"*\"]\n1. F5 D6\n2. C3 D3\n3. C4 F4\n",
        "[Event \"a \"b\" ]\"] [Result \"1-0\"] 1.f5 2.d6 3.c3 4.d3 5.c4 6.f4 1-0 ",
        "[Event \"a\"]\r\n\r\n1. F5! {d3\r\n1. c5} 1... D6 $2 ; f5\r\n2. C3 (2. C5 (C4)) D3\r\nC4 F4 *\r\n\r\n",
        "1. F5 D6\n2. C3 D3\n3. C4 F4\n\n",
        "[Event \"a\"]\n1 F5 D6\n2 C3 D3 3 C4 F4 4. *\n",
    ] {
        let line = if game.contains("1-0") { "f5d6c3d3c4f4 1-0" } else { "f5d6c3d3c4f4" };
        assert_eq!(outcomes(&game.repeat(3)), [line; 3], "{game}");
    }
    assert_eq!(outcomes("[Result \"33-31\"]\n1. F5 33-3"), ["f5 33-31"]);
    let titled = format!("Club games\n[Result \"21-43\"]\nf5\n[FEN \"{CELLS} O\"]\n1... e3");
    assert_eq!(outcomes(&titled), ["f5 21-43".into(), format!("{CELLS} O; e3")]);
    assert_eq!(outcomes("1. f5d6\n2. f5f6\n3. c4e3"), ["f5d6", "f5f6", "c4e3"]);
    assert_eq!("[Event \"a\"]\nf5".parse::<othello::Record>().unwrap().to_string(), "f5");
}

#[test]
fn a_bad_pgn_game_gets_one_error() {
    let good = "[Event \"a\"]\n1. F5 D6 *\n";
    for (game, message) in [
        ("[Event \"b\"]\n1. F5 F5\n2. C4 E3", "line 4: move 2, white f5: the square is occupied"),
        (
            "[Event \"b\"]\n1. F5 {cut",
            "line 3: the game is cut off: a comment has no closing \"}\"",
        ),
        ("[Event \"b\"]\n1. F5 *\n2. C4", "line 5: moves follow the game's result"),
        (
            "[Event \"b\"]\n1. F5 D6\n2. ",
            "line 3: the game is cut off: its last number has no move",
        ),
        ("[Event \"b\"]", "line 3: the game has no move"),
        ("[Eve", "line 3: expected a tag, found \"[Eve\""),
    ] {
        assert_eq!(outcomes(&format!("{good}{game}\n{good}")), ["f5d6", message, "f5d6"]);
    }
    let tail = "line 1: the game is cut off: it starts at number 14";
    assert_eq!(outcomes(&format!("14. C4 E3\n15. F5 D6\n{good}")), [tail, "f5d6"]);
}

fn ggf(rest: &str) -> String {
    format!("(;GM[Othello]PB[a (b)]TY[8]BO[8 {} *]{rest};)", CELLS.replace('X', "*"))
}

#[test]
fn ggf_games_are_found_among_text() {
    let game = ggf("RE[-2.00]B[F5//1.0]\nW[d6/0.00]");
    assert_eq!(outcomes(&format!("From the server\n2 {game}{game} bye :)")), ["f5d6 31-33"; 2]);
    let from_board = format!("(;GM[Othello]BO[8 O*{} *]B[pass]W[c1];)", "-".repeat(62));
    let record: othello::Record = from_board.parse().unwrap();
    assert_eq!((record.moves()[0], record.end().final_score()), (Move::Pass, -64));
}

#[test]
fn a_bad_ggf_game_gets_one_error() {
    let good = ggf("B[f5]");
    for (game, message) in [
        ("(;GM[Othello]TY[4]BO[4 -----O*--*O----- *];)", "the board's size is 4, not 8"),
        ("(;GM[Chess];)", "GM \"Chess\": the game is not Othello"),
        (&ggf("W[f5]"), "move 1, white f5: it is out of turn"),
        (&ggf("B[z9]"), "expected a move, found \"z9\""),
    ] {
        let found = outcomes(&format!("{good}\n{game}\n{good}"));
        assert_eq!(found, ["f5", &format!("line 2: {message}"), "f5"]);
    }
    for length in 2..good.len() {
        let found = outcomes(&format!("{good}{}{good}", &good[..length]));
        assert_eq!(found, ["f5", "line 1: the game is cut off: it has no closing \";)\"", "f5"]);
    }
}

pub fn base(count: u8, size: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![20, 0, 1, 0, count, 0, 0, 0, 0, 0, 0xE8, 7, size, 0, 22, 0];
    for moves in games {
        file.extend(
            [1, 0, 2, 0, 3, 0, 40, 32].iter().chain(*moves).chain([0].iter().cycle()).take(68),
        );
    }
    file
}

#[test]
fn a_wthor_base_is_read_and_checked() {
    let games: [&[u8]; 3] = [&[56, 64], &[56, 19], &[34, 33, 32, 22, 56, 31, 11, 13, 35]];
    let expected = ["f5d6 40-24", "move 2: 19 is no square", "d3c3b3b2f5a3a1c1e3 40-24"];
    assert_eq!(outcomes(&base(3, 8, &games)), expected);
    for (file, message) in [
        (base(2, 0, &games[..1]), "its header counts 2 games, but the file ends after 1"),
        (base(1, 0, &games), "the file goes on after the 1 games that its header counts"),
        (base(1, 10, &games), "the board's size is 10, not 8"),
        (base(1, 0, &games)[..12].into(), "its header is cut off"),
    ] {
        assert_eq!(outcomes(&file).last(), Some(&format!("WTHOR base: {message}")));
    }
}

#[test]
fn pairs_include_the_passes_that_a_transcript_leaves_out() {
    let record: othello::Record = "d3c3b3b2f5a3a1c1e3".parse().unwrap();
    let mut expected = Position::START;
    for (position, mv) in record.pairs() {
        assert_eq!(position, expected);
        expected.play(mv).unwrap();
    }
    assert_eq!((record.pairs().len(), expected), (10, record.end()));
}

#[test]
fn names_and_remarks_need_not_be_utf8() {
    assert_eq!(outcomes(b"[Black \"Andr\xE9\"]\n1. F5 {\x83\x5C} D6"), ["f5d6"]);
    assert_eq!(outcomes(b"(;GM[Othello]PB[Andr\xE9]B[f5];)"), ["f5"]);
    assert_eq!(outcomes(b"f5 % Andr\xE9"), ["f5"]);
}

#[test]
fn transcripts_and_boards_go_on_after_a_game_in_another_format() {
    let (board, two_on_a_line) = (format!("{CELLS} O;"), format!("{0} {0} ", ggf("B[f5]")));
    for two_games in [&two_on_a_line, "[Event \"a\"]\n1. F5\n[Event \"b\"]\n1. F5 *"] {
        let found = outcomes(&format!("d3\n{two_games}\r\n{board}\nc4\nz9"));
        assert_eq!(found[..5], ["d3", "f5", "f5", &board, "c4"]);
        let last_line = 4 + two_games.lines().count();
        assert_eq!(found[5..], [format!("line {last_line}: expected a move, found \"z9\"")]);
    }
}

#[test]
fn ggf_variants_are_told_and_have_no_result() {
    use othello::Variant::{Anti, Komi};
    for (kind, variant) in [("8", None), ("8a", Some(Anti)), ("s8k", Some(Komi))] {
        let record: othello::Record =
            format!("(;GM[Othello]TY[{kind}]RE[+2.00]B[f5];)").parse().unwrap();
        assert_eq!((record.variant(), record.result().is_some()), (variant, variant.is_none()));
    }
}

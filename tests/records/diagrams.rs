use rowbits::Color::{Black, White};
use rowbits::records::go::{Reader, ReplayOptions};

use crate::{end, outcomes};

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

#[test]
fn each_of_several_diagrams_keeps_its_own_player() {
    for text in [
        "1: White to play\n\nX .\n. .\n\n2: Black to play\n\n. O\n. .\n",
        "White to move\n\nX .\n. .\n\nBlack to move\n\n. O\n. .\n",
        "$$W\n$$ X .\n$$ . .\n\nA remark\n\n$$ A title\n$$ . O\n$$ . .\n",
    ] {
        let replays = Reader::new(text.as_bytes()).map(|one| one?.replay(ReplayOptions::new()));
        let players = replays.map(|replay| replay.unwrap().game().position().to_move());
        assert_eq!(players.collect::<Vec<_>>(), [White, Black], "{text}");
    }
}

#[test]
fn a_title_need_not_be_utf8() {
    assert_eq!(end(b"Caf\xE9 game\n. X\nX .\nWhite to move").to_move(), White);
}

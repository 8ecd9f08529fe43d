use encoding_rs::{BIG5, Encoding, GBK, ISO_2022_JP, SHIFT_JIS};
use rowbits::Color::{Black, White};

use crate::{outcomes, read};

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
        for (index, c) in tricky.iter().enumerate().step_by(crate::support::thinned(1, 16, 16)) {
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
    // The reader's unit tests count the work that such values take.
    assert_eq!(outcomes(format!("(;LB{};B[aa])", "[\x1b$B]".repeat(400)).as_bytes()), ["1"]);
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
fn a_writer_may_escape_the_second_byte_of_a_character() {
    for encoding in [SHIFT_JIS, GBK, BIG5] {
        for c in ('\u{3000}'..='\u{9FFF}').step_by(crate::support::thinned(1, 17, 17)) {
            let single = c.to_string();
            if !matches!(*encoding.encode(&single).0, [0x80..=0xFF, b'\\' | b']']) {
                continue;
            }
            for name in [format!("{c}"), format!("{c}子"), format!("({c}){c}{c} [1d] a")] {
                let mut file = format!("(;CA[{}]SZ[9]PB[", encoding.name()).into_bytes();
                for &byte in &*encoding.encode(&name).0 {
                    file.extend(b"\\]".contains(&byte).then_some(b'\\'));
                    file.push(byte);
                }
                file.extend(b"];B[cc];W[gg];B[cg])");
                let record = read(file);
                assert_eq!((record.moves().count(), record.player(Black)), (3, Some(&*name)));
            }
        }
    }
}

#[test]
fn white_space_is_read_as_the_standard_says() {
    for line_break in ["\n", "\r", "\r\n", "\n\r"] {
        let text = format!("[ a\\{line_break}b{line_break}c\\\td\x0Be\\ ]");
        let record = read(format!("(;RE{text}C{text})"));
        assert_eq!(record.result(), Some("ab c d e "), "{line_break:?}");
        assert_eq!(record.comment(0), Some(" ab\nc d e "), "{line_break:?}");
    }
}

//! Who won a record's game.

use rowbits::Color::{Black, White};
use rowbits::go::{Count, Game, Margin, Move, Outcome, PointSet, Position, Rules, Size};
use rowbits::records::go::{Record, ReplayOptions};

use crate::support::{at, random_position};
use crate::{outcomes, read};

/// Black has four columns of a 7x7 board, and White three.
const WALLS: &str =
    ";W[ea];B[da];W[eb];B[db];W[ec];B[dc];W[ed];B[dd];W[ee];B[de];W[ef];B[df];W[eg];B[dg]";
const PASSES: &str = ";W[];B[]";
const OPENING: &str = ";B[pd];W[dp];B[pp];W[dd];B[fq];W[cn]";

fn game(text: impl AsRef<[u8]>) -> Game {
    read(text).replay(ReplayOptions::new()).unwrap().into_game()
}

fn outcome(root: &str) -> Option<String> {
    let record = read(format!("(;{root})"));
    // Whatever unit it was read in, it is the same once it has been written.
    assert_eq!(read(record.to_string()).outcome(), record.outcome(), "{record}");
    record.outcome().map(|outcome| outcome.to_string())
}

#[track_caller]
fn assert_reads_back(before: &Game) {
    let text = Record::from_game(before).to_string();
    for after in [game(&text), Game::unpack(&before.pack()).unwrap()] {
        let facts = |game: &Game| {
            (game.rules(), game.handicap(), game.count(None), game.score(), game.outcome())
        };
        assert_eq!(facts(&after), facts(before), "{text}");
        assert_eq!(after.positions(), before.positions(), "{text}");
    }
}

#[test]
fn a_record_is_counted_under_its_own_rules_komi_and_handicap() {
    let text = |rules| format!("(;SZ[7]KM[5.5]RU[{rules}]HA[2]AB[bb][bf]{WALLS}{PASSES})");
    for (rules, lead) in [("Japanese", -0.5), ("Chinese", -0.5), ("AGA", 0.5), ("NZ", 1.5)] {
        let game = game(text(rules));
        assert_eq!(
            (game.final_score(None), game.score(), game.handicap()),
            (Ok(lead), lead, 2),
            "{rules}"
        );
        assert_eq!(game.outcome(), Some(Outcome::of_lead(lead)));
        assert_reads_back(&game);
    }
    let komi = |rules| {
        read(text("AGA")).replay(ReplayOptions::new().rules(rules)).unwrap().game().rules().komi()
    };
    assert_eq!(komi(Rules::JAPANESE), 5.5);
    assert_eq!(komi("chinese,ko=positional".parse().unwrap()), 5.5);
    assert_eq!(komi(Rules::JAPANESE.with_komi(6.5).unwrap()), 6.5);
    assert_eq!(komi("chinese,komi=7.5".parse().unwrap()), 7.5);
}

#[test]
fn a_count_says_that_the_rules_are_assumed() {
    let mut game = game(format!("(;SZ[7]KM[5.5]HA[2]AB[bb][bf]{WALLS}{PASSES})"));
    let count = game.count(None).unwrap();
    assert!(count.lead() == 1.5 && count.to_string().contains(Count::ASSUMED_RULES));
    assert_reads_back(&game);
    game.set_rules(Rules::JAPANESE).unwrap();
    let expected = "Black: 19 territory = 19\nWhite: 14 territory + 5.5 komi = 19.5\nW+0.5";
    assert_eq!(game.count(None).unwrap().to_string(), expected);
}

#[test]
fn dead_stones_are_taken_off_unless_the_rules_are_tromp_taylor() {
    let text = |rules| format!("(;SZ[7]KM[0.5]RU[{rules}]{WALLS};W[bd];B[]{PASSES})");
    let chinese = game(text("Chinese"));
    assert_eq!(chinese.count(None).unwrap().dead(), at("bd").into());
    assert_eq!((chinese.score(), chinese.final_score(&PointSet::EMPTY)), (-15.5, Ok(-15.5)));
    assert_eq!(Record::from_game(&chinese).result(), Some("B+6.5"));
    for rules in ["Tromp-Taylor", "koPOSITIONALscoreAREAtaxNONEsui1"] {
        assert_eq!(Record::from_game(&game(text(rules))).result(), Some("W+15.5"));
    }
    // Black's group is pass-alive, and only KataGo takes the stone inside for dead.
    let root = "SZ[5]KM[3.5]AB[ca:ce][ab:bd][be]AW[ba][da:de][eb][ed]PL[B];B[];W[]";
    assert_eq!(game(format!("(;RU[Tromp-Taylor]{root})")).final_score(None), Ok(-1.5));
    assert_eq!(
        game(format!("(;RU[koPOSITIONALscoreAREAtaxNONEsui1]{root})")).final_score(None),
        Ok(1.5)
    );
}

#[test]
fn a_records_result_holds_until_the_game_changes() {
    let record = read("(;SZ[9]RU[Chinese]RE[W+R];B[ee];W[];B[])");
    let resigned = record.replay(ReplayOptions::new()).unwrap().into_game();
    assert_reads_back(&resigned);
    let after = |change: fn(&mut Game)| {
        let mut game = resigned.clone();
        change(&mut game);
        game.outcome().map(|outcome| outcome.to_string())
    };
    assert_eq!(after(|game| _ = game.play(at("ee"))).as_deref(), Some("W+R"));
    assert_eq!(after(|game| _ = game.set_rules(Rules::CHINESE)).as_deref(), Some("W+R"));
    assert_eq!(after(|game| _ = game.set_komi(1.0)).as_deref(), Some("W+R"));
    for (root, expected) in [("RU[NZ]", 80.0), ("", -3.0)] {
        let mut counted = game(format!("(;SZ[9]{root}RE[W+3];B[ee];W[];B[])"));
        counted.set_rules(Rules::JAPANESE).unwrap();
        assert_eq!(counted.outcome(), Some(Outcome::of_lead(expected)));
    }
    assert_eq!(after(|game| _ = game.play(at("aa"))), None);
    assert_eq!(after(|game| _ = game.undo()), None);
    assert_eq!(record.replay(ReplayOptions::new().stop_after(2)).unwrap().game().outcome(), None);
}

#[test]
fn fox_writes_a_handicap_as_moves_under_ha_0() {
    let text =
        |root| format!("(;SZ[7]KM[0]HA[0]RU[Chinese]{root};B[bb];B[bd];B[bf]{WALLS}{PASSES})");
    let (fox, other) = (game(text("AP[foxwq]")), game(text("")));
    assert_eq!((fox.handicap(), fox.score(), other.handicap(), other.score()), (3, 4.0, 0, 7.0));
    assert_reads_back(&fox);
    let mut early = fox;
    while early.moves().len() > 1 {
        early.undo();
    }
    assert_reads_back(&early);
}

#[test]
fn a_handicap_counts_however_its_stones_come() {
    for (start, handicap, warnings) in
        [(";B[bb];W[];B[bd];W[];B[bf]", 3, 0), ("AB[bb][bd];B[bf]", 3, 0), (";B[bb];B[bd]", 0, 1)]
    {
        let text = format!("(;SZ[7]RU[Chinese]HA[3]{start}{WALLS})");
        assert_eq!((game(&text).handicap(), read(&text).warnings().len()), (handicap, warnings));
    }
}

#[test]
fn pairs_have_the_outcome_of_the_count_where_the_record_has_none() {
    let pairs = read("(;SZ[3]RU[Chinese];B[bb];W[];B[])").pairs(ReplayOptions::new()).unwrap();
    assert!(pairs.map(|pair| pair.outcome()).eq([Some(Outcome::of_lead(9.0)); 3]));
}

#[test]
fn a_setup_keeps_the_prisoners_and_the_handicap() {
    let late = game("(;SZ[5]KM[0.5]RU[Japanese];B[ba];W[aa];B[ab];W[dd];B[];W[];AE[dd])");
    assert_eq!((late.final_score(None), late.score()), (Ok(23.5), 23.5));
    assert_reads_back(&late);
    let handicap = game("(;SZ[9]RU[Chinese]HA[2]AB[cc][gg];W[ee];AE[cc];B[aa])");
    assert_eq!(handicap.handicap(), 2);
    assert_reads_back(&handicap);
    let written =
        Record::from_game(&game("(;SZ[9]RU[AGA]HA[2]KM[0.5]AB[cc][gg];W[ee])")).to_string();
    assert!(written.contains("HA[2]RU[AGA]"), "{written}");
}

#[test]
fn any_game_is_the_same_once_it_is_written_and_read() {
    let switches =
        ["", ",encore=yes", ",tax=none", ",button=yes,komi=3.75", ",plain-scoring=no,komi=-6.1"];
    for (seed, (name, _)) in
        (0..).zip(Rules::presets().cycle().take(crate::support::thinned(85, 17, 5)))
    {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = Size::new(random.usize(2..6), random.usize(2..6)).unwrap();
        let start = if seed % 2 == 0 { Position::new(size) } else { random_position(size, seed) };
        let mut game = Game::with_rules(
            start,
            format!("{name}{}", switches[seed as usize % 5]).parse().unwrap(),
        );
        for _ in 0..random.usize(..40) {
            let point = game.legal_moves().pick(random.u64(..)).filter(|_| random.u8(..3) > 0);
            game.play(point.map_or(Move::Pass, Move::Play)).unwrap();
        }
        assert_reads_back(&game);
    }
}

#[test]
fn a_katago_game_that_goes_on_after_two_passes_has_the_encore() {
    let text =
        |moves| format!("(;SZ[7]RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]{WALLS}{PASSES}{moves})");
    let (short, long) = (game(text("")), game(text(";W[];B[];W[fd];B[];W[]")));
    assert_eq!((short.rules().encore(), long.phase()), (false, 2));
    assert_eq!([short, long].map(|game| game.outcome()), [Some(Outcome::of_lead(7.0)); 2]);
}

#[test]
fn a_margin_that_no_count_gives_names_only_the_winner() {
    for margin in ["0", "0.0", "0.02", "0.03", "0.01", "0.75", "9999", "-3"] {
        assert_eq!(outcome(&format!("KM[650]AP[foxwq]RU[Japanese]RE[W+{margin}]")).unwrap(), "W+");
    }
    assert_eq!(outcome("KM[375]AP[foxwq]RU[Chinese]RE[B+0.02]").unwrap(), "B+");
    assert_eq!(outcome("KM[6.1]RE[B+3.9]").unwrap(), "B+3.9");
    assert_eq!(outcome("RE[B+3.50]").unwrap(), "B+3.5");
}

#[test]
fn a_margin_is_in_stones_where_the_komi_is() {
    for root in ["KM[375]AP[foxwq]RU[Chinese]", "KM[0]AP[foxwq]RU[Chinese]", "KM[3.75]", "KM[375]"]
    {
        assert_eq!(outcome(&format!("{root}RE[B+0.75]")).unwrap(), "B+1.5", "{root}");
        let mut record = read(format!("(;{root}RE[B+0.75])"));
        record.set_result("W+2.5");
        assert_eq!(read(record.to_string()).outcome(), Some(Outcome::of_lead(-2.5)), "{record}");
    }
    assert_eq!(outcome("KM[650]AP[foxwq]RU[Japanese]RE[B+1.5]").unwrap(), "B+1.5");
    assert_eq!(outcome("KM[7.5]RU[Chinese]RE[B+1.5]").unwrap(), "B+1.5");
}

#[test]
fn a_result_may_be_in_words() {
    let cases = [
        ("B+R", "黑中盘胜 黑中盤勝 黒中押し勝ち 흑불계승 白投了 白方认输 黑+中盘 White_resigns"),
        (
            "W+T",
            "白超时胜 黑超时负 黒時間切れ負け 白時間切れ勝ち 백_시간승 흑_시간패 White_wins_on_time",
        ),
        ("W+F", "黒反則負け 백_기권승"),
        (
            "W+3.5",
            "白胜3.5目 白３目半勝ち 백_3집반승 白胜1又3/4子 白胜1.75子 黑负3.5目 White_wins_by_3.5",
        ),
        ("B+0.5", "B+0.5_(no_time_left) 黒半目勝ち 흑_반집승 黑胜1/4子"),
        ("B+", "黑胜 黒勝ち 흑승 黒三目半勝ち 211手黑胜 黑185子胜 Black_win,_15th_game"),
        ("0", "和棋 持碁 ジゴ"),
        ("Void", "無勝負 무승부"),
    ];
    for (expected, texts) in cases {
        for text in texts.split(' ').map(|text| text.replace('_', " ")) {
            assert_eq!(outcome(&format!("KM[6.5]RE[{text}]")).as_deref(), Some(expected), "{text}");
        }
    }
    for (text, warnings) in [("Both lost", 1), ("黑白", 1), ("?", 0), ("B+Resign", 0)] {
        assert_eq!(read(format!("(;RE[{text}])")).warnings().len(), warnings, "{text}");
    }
}

#[test]
fn targets_need_a_game_that_was_played_out() {
    let targets = |text: String| {
        let targets = game(text).targets();
        (targets.score, targets.ownership.map(|owned| owned.map(|points| points.len())))
    };
    let early = |result| targets(format!("(;KM[650]RU[Japanese]AP[foxwq]RE[{result}]{OPENING})"));
    assert_eq!([early("W+0.02"), early("draw"), early("W+R")], [(None, None); 3]);
    assert_eq!(early("W+6.5"), (Some(-6.5), None));
    assert_eq!(targets(format!("(;KM[0]RU[Chinese]RE[0]{OPENING})")), (None, None));
    let late = |result, end| {
        targets(format!("(;SZ[7]KM[7]RU[Chinese]RE[{result}]{WALLS};W[bd];B[bc]{end})"))
    };
    assert_eq!([late("0", ""), late("0", PASSES)], [(Some(0.0), Some([28, 21])); 2]);
    assert_eq!(late("B+1", ""), (Some(1.0), Some([28, 21])));
    assert_eq!(late("B+30", ""), (Some(30.0), None));
    assert_eq!(late("W+T", PASSES), (None, None));
}

#[test]
fn a_wrong_ca_costs_no_move() {
    for label in
        ["ISO-8859-1", "windows-1252", "EUC-KR", "ISO-2022-JP", "Shift_JIS", "GBK", "UTF-8"]
    {
        // The second byte of these, in Shift_JIS and in Big5, is a backslash.
        for character in [b"\x95\\", b"\xB3\\"] {
            let file =
                [format!("(;SZ[9]CA[{label}];B[aa]C[").as_bytes(), character, b"];W[bb];B[cc])"]
                    .concat();
            assert_eq!(outcomes(&file[..]), ["3"], "{label}");
        }
    }
    let latin = read(b"(;CA[ISO-8859-1]PB[Ren\xE9]PW[Zo\xE9\\] B];B[aa])");
    assert_eq!((latin.player(Black), latin.player(White)), (Some("René"), Some("Zoé] B")));
}

#[test]
fn a_game_may_have_lost_its_opening_bracket() {
    let bare = format!(";GM[1]FF[4]RE[W+R]{OPENING})");
    assert_eq!(read(&bare).outcome(), Some(Outcome::Win(White, Margin::Resignation)));
    for (file, expected) in [
        (format!("Copied from a page:\r\n {bare}"), &["6"][..]),
        (format!("(;B[aa])\n{bare}{bare}(;B[aa];W[bb])"), &["1", "6", "6", "2"]),
        ("GM[1]SZ[5];B[aa](;W[bb];B[cc])(;W[dd]))".into(), &["3"]),
        (";C[hi]GM[1];B[aa](;W[bb];B[cc])(;W[dd]))".into(), &["3"]),
        (";SZ[9];B[aa](;W[bb];B[cc])(;W[dd]))".into(), &["3"]),
    ] {
        assert_eq!(outcomes(file.as_bytes()), expected, "{file}");
    }
}

/// Games as version 1 packed them, with the score and the result that they had.
#[test]
fn packed_games_of_version_1_keep_their_counts() {
    for (packed, rules, score, result) in [
        (
            "011574726f6d702d7461796c6f722c6b6f6d693d332e351501050502ffff000000000000000098545a49a594000200000019041902",
            "tromp-taylor,komi=3.5,plain-scoring=no",
            1.5,
            Some("B+1.5"),
        ),
        (
            "01106368696e6573652c6b6f6d693d302e351b01070701ffff00000000000000000000000000000000000000000011000000\
             040203040b020a04120211041902180420021f04270226042e022d04160231043102",
            "chinese,komi=0.5",
            -15.5,
            Some("W+15.5"),
        ),
        (
            "010e6368696e6573652c6b6f6d693d301b01070700ffff0000000000000000000000000000000000000000001000008002\
             0008042404040203040b020a04120211041902180420021f04270226042e022d04",
            "chinese,komi=0",
            5.0,
            None,
        ),
        (
            "01116a6170616e6573652c6b6f6d693d302e351501050500ffff01000000000000000404000000000000000000",
            "japanese,komi=0.5",
            22.5,
            None,
        ),
    ] {
        let byte = |at| u8::from_str_radix(&packed[at..at + 2], 16).unwrap();
        let old =
            Game::unpack(&(0..packed.len()).step_by(2).map(byte).collect::<Vec<_>>()).unwrap();
        for game in [Game::unpack(&old.pack()).unwrap(), old] {
            assert_eq!((&*game.rules().to_string(), game.score()), (rules, score));
            assert_eq!(game.outcome().map(|outcome| outcome.to_string()).as_deref(), result);
        }
    }
}

use rowbits::Channels;
use rowbits::Color::{Black, White};
use rowbits::go::{Batch, Encoder, Game, KoRule, Rules, Size};
use rowbits::records::go::{Margin, Outcome, Record, ReplayOptions};

use crate::{end, read};

fn warnings(record: &Record) -> Vec<String> {
    record.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn komi_is_given_in_points() {
    for (root, komi, is_warned) in [
        ("", 0.0, false),
        ("KM[]", 0.0, false),
        ("KM[6,5]", 6.5, false),
        ("KM[-3]", -3.0, false),
        ("KM[3.5]", 3.5, false),
        ("KM[350]", 350.0, false),
        ("KM[6.5][7.5]KM[0]", 6.5, false),
        ("KO[6.5]", 6.5, false),
        ("KO[6.5]KM[0.5]", 0.5, false),
        (";KO[6.5]", 0.0, false),
        ("KM[750]", 7.5, true),
        ("KM[375]", 7.5, true),
        ("KM[3.75]", 7.5, true),
        ("KM[350]SZ[9]", 7.0, true),
        ("KM[six]", 0.0, true),
        ("KM[inf]", 0.0, true),
    ] {
        let record = read(format!("(;FF[4]{root};B[aa])"));
        let found = (record.komi(), record.warnings().len());
        assert_eq!(found, (Some(komi), usize::from(is_warned)), "{root}");
    }
    let fox = |written| {
        let record = read(format!("(;KM[{written}]AP[GNU Go:3.8]AP[foxwq])"));
        assert_eq!(record.warnings(), []);
        record.komi().unwrap()
    };
    assert_eq!(
        [275, 325, 350, 375, 550, 650, 700, 750, 0, 50, 7].map(fox),
        [5.5, 6.5, 7.0, 7.5, 5.5, 6.5, 7.0, 7.5, 0.0, 0.5, 7.0]
    );
}

#[test]
fn unreadable_information_costs_a_warning_and_not_the_game() {
    for (root, warning) in [
        ("HA[6.5]", "line 2: HA \"6.5\": the handicap is not a count, and is left out"),
        ("PL[X]", "line 2: PL \"X\": the player is not B or W, and is left out"),
        ("KM[\x1b]", "line 2: KM \"\\u{1b}\": the komi is not a number, and is left out"),
        ("KM[650]", "line 2: KM \"650\": read as a komi of 6.5 points"),
    ] {
        let record = read(format!("(;SZ[9]\n{root};B[cc];W[gg];B[cg])"));
        assert_eq!((record.moves().count(), record.handicap()), (3, 0));
        assert_eq!(warnings(&record), [warning]);
    }
    let is_warned = |rest| !read(format!("(;HA[2]{rest})")).warnings().is_empty();
    assert_eq!(
        [";W[qf]", ";AB[dd][pp];W[qf]", ";B[dd];B[pp]"].map(is_warned),
        [true, false, false]
    );
    assert_eq!(end("(;SZ[9][13]PL[W][B])").to_move(), White);
}

#[test]
fn root_properties_and_comments_are_text() {
    let record =
        read("(;HA[3]BR[3d]DT[2016-03-09]XY[a][b]C[start];C[one]B[aa]XZ[c];C[more];RE[W+0.5])");
    assert_eq!((record.size(), record.handicap(), record.result()), (Size::S19, 3, Some("W+0.5")));
    assert_eq!((record.rank(Black), record.rank(White)), (Some("3d"), None));
    assert_eq!(record.date(), Some("2016-03-09"));
    assert_eq!(
        ["XY", "XZ", "C"].map(|name| record.property(name)),
        [Some("a"), None, Some("start")]
    );
    assert_eq!(record.comment(1), Some("one\nmore"));
}

#[test]
fn results_are_parsed() {
    for (text, outcome) in [
        ("B+2,5", Some(Outcome::Win(Black, Margin::Points(2.5)))),
        ("w+resign", Some(Outcome::Win(White, Margin::Resignation))),
        ("W+Time Over", Some(Outcome::Win(White, Margin::Time))),
        ("B+F", Some(Outcome::Win(Black, Margin::Forfeit))),
        ("B+", Some(Outcome::Win(Black, Margin::Unknown))),
        ("B+inf", Some(Outcome::Win(Black, Margin::Unknown))),
        ("0", Some(Outcome::Draw)),
        ("Void", Some(Outcome::Void)),
        ("?", None),
        ("Both lost", None),
    ] {
        assert_eq!(read(format!("(;RE[{text}])")).outcome(), outcome, "{text}");
    }
}

#[test]
fn a_record_gives_its_rules_with_its_komi() {
    let rules = |name: &str| read(format!("(;RU[{name}]KM[0.5])")).rules();
    let names =
        ["Japanese", "NZ", "New Zealand", "Tromp/Taylor", "koSIMPLEscoreTERRITORYtaxSEKIsui0"];
    let expected = ["japanese", "new-zealand", "new-zealand", "tromp-taylor", "japanese"];
    assert_eq!(names.map(|name| rules(name).unwrap().name().unwrap()), expected);
    assert_eq!((rules("aga").unwrap().komi(), rules("house"), rules("")), (0.5, None, None));
}

#[test]
fn rules_are_read_as_katago_and_servers_write_them() {
    let rules = |name: &str| read(format!("(;RU[{name}]KM[7.5])")).rules();
    for name in ["TrompTaylor", "tromp.taylor", "Tromp - Taylor"] {
        assert_eq!(rules(name), Some(Rules::TROMP_TAYLOR));
    }
    let katagos = Rules::TROMP_TAYLOR.with_plain_scoring(false);
    let with_button = katagos.with_button(true);
    assert_eq!(rules("koPOSITIONALscoreAREAtaxNONEsui1button1"), Some(with_button));
    assert_eq!(rules("koPOSITIONALscoreAREAsui1button0"), Some(katagos));
    assert_eq!(rules("koSIMPLEscoreTERRITORYsui0").unwrap().name(), Some("japanese"));
    assert_eq!((rules("koSIMPLEsui2"), rules("koSPIGHT")), (None, None));
}

#[test]
fn a_handicap_that_is_played_as_moves_counts_in_the_score() {
    let moves = ";B[bb];B[bc];B[bd];W[cb];B[ba];W[cc];B[be];W[cd];B[];W[ca];B[];W[ce];B[];W[]";
    let game_of = |record: Record| {
        record.replay(ReplayOptions::new().rules(record.rules().unwrap())).unwrap().into_game()
    };
    let game = |handicap| game_of(read(format!("(;SZ[5]HA[{handicap}]KM[0.5]RU[Chinese]{moves})")));
    assert_eq!([0, 3, 4].map(|handicap| game(handicap).score()), [-5.5, -8.5, -5.5]);
    let game = game(3);
    assert_eq!(game.moves().len(), 14);
    assert_eq!(Game::unpack(&game.pack()).unwrap().score(), -8.5);
    assert_eq!(game_of(read(Record::from_game(&game).to_string())).score(), -8.5);
    let mut batch =
        Batch::try_new(1, game.positions()[0], game.rules(), Encoder::LeelaZero, Channels::First)
            .unwrap();
    batch.set_game(0, &game).unwrap();
    assert_eq!(batch.game(0).unwrap().score(), -8.5);
}

#[test]
fn a_suicide_that_the_record_allows_gets_no_warning() {
    let game = |root, options| {
        let record = read(format!("(;SZ[5]{root};B[aa];W[ba];B[ee];W[bb];B[ed];W[ac];B[ab])"));
        let replay = record.replay(options).unwrap();
        assert_eq!(replay.game().position().board().stones(Black).len(), 2);
        (replay.warnings().len(), replay.game().ko_rule())
    };
    let plain = ReplayOptions::new();
    assert_eq!(game("RU[NZ]", plain), (0, KoRule::Situational));
    assert_eq!(game("RU[Japanese]", plain), (1, KoRule::Simple));
    assert_eq!(game("RU[NZ]", plain.rules(Rules::AGA)), (1, KoRule::Situational));
    assert_eq!(game("", plain.rules(Rules::AGA.with_suicide(true))), (0, KoRule::Situational));
    let lone_stone = read("(;RU[NZ];B[ab];B[ba];W[aa])").replay(plain).unwrap();
    assert_eq!(lone_stone.warnings().len(), 1);
}

#[test]
fn what_is_kept_of_a_game_is_bounded() {
    let record = read(format!("(;RE[{}];B[aa])", "é\\]".repeat(500_000)));
    assert_eq!(record.result().unwrap().len(), (256 << 10) - 1);
    assert_eq!(warnings(&record)[0], "line 1: RE is cut to the limit of 256 KiB");
    let many: String = (0..5000).map(|number| format!("X{number}[a]")).collect();
    let record = read(format!("(;{many}KM[6.5])"));
    assert_eq!(
        (record.property("X4999"), record.komi(), record.warnings().len()),
        (None, Some(6.5), 1)
    );
}

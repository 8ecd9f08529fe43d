use proptest::prelude::*;
use rowbits::go::{
    Board, Game, KoRule, Move, PointSet, Position, RowBoard, Rules, SetupError, Size, UnpackError,
};
use rowbits::{Color, Symmetry};

use crate::support::{any_position, at, seeded};

fn ko_position() -> Position {
    let mut position: Position = ". X O . .\nX . X O .\n. X O . .\nWhite to move".parse().unwrap();
    position.set_suicide(true);
    position.set_prisoners(Color::Black, 258);
    position.play(at("bb")).unwrap();
    position
}

const KO_BYTES: [u8; 18] = [1, 5, 3, 2, 2, 1, 2, 1, 0, 0, 1, 0, 0, 0, 0x24, 0x24, 0x42, 0x02];

/// Users have stored these values. If this test fails, mend the code, not the test.
#[test]
fn stored_values_never_change() {
    let position = ko_position();
    assert_eq!(*position.pack(), KO_BYTES);
    assert_eq!(Position::unpack(&KO_BYTES), Ok(position));
    let hashes = [
        position.stones_hash(),
        position.key(),
        position.canonical_key(),
        position.colors_reversed().key(),
        Position::new(Size::S19).key(),
        RowBoard::from(*position.board()).planes().row_hash(),
    ];
    assert_eq!(
        hashes,
        [
            0x0AC1_3E63_32AF_E6EA,
            0xFFEB_A0E7_75B1_42B1,
            0x71A8_A81A_9BE5_5DF3,
            0x0F00_892A_8AC7_51E0,
            0x83A6_5258_4A73_0E9B,
            0x14C9_22CA_AA9B_D2F5
        ]
    );
}

/// Rebuilds every key as `docs/stored-forms.md` tells a reader to.
#[test]
fn stone_keys_follow_the_documented_stream() {
    let mut state = u64::from_be_bytes(*b"rowbits1");
    let mut next = || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ word >> 31
    };
    for color in Color::ALL {
        for point in Size::MAX.iter() {
            let mut position = Position::new(Size::MAX);
            position.play_as(color, point).unwrap();
            assert_eq!(position.stones_hash(), next());
        }
    }
}

#[test]
fn the_key_tells_ko_and_turn_apart() {
    let (banned, mut free) = (ko_position(), ko_position());
    free.set_ko(None).unwrap();
    let mut white = free;
    white.set_to_move(Color::White);
    assert!(banned.key() != free.key() && free.key() != white.key() && banned.key() != white.key());
    assert_eq!([banned.stones_hash(); 2], [free.stones_hash(), white.stones_hash()]);
}

/// Any 65 keys have a subset whose XOR is zero, the hash of the empty board.
#[test]
fn superko_confirms_a_hash_hit_against_the_stones() {
    let hash = |stones| {
        let board = Board::from_stones(Size::S19, stones, PointSet::EMPTY).unwrap();
        Position::from_board(board, Color::Black).unwrap().stones_hash()
    };
    let mut basis: Vec<PointSet> = Vec::new();
    let collision = Size::S19.iter().find_map(|point| {
        let reduce = |set: PointSet, &other: &PointSet| {
            if hash(set ^ other) < hash(set) { set ^ other } else { set }
        };
        let reduced = basis.iter().fold(point.into(), reduce);
        basis.push(reduced);
        (hash(reduced) == 0).then_some(reduced)
    });
    let mut game =
        Game::with_rules(Position::new(Size::S19), Rules::BASIC.with_ko(KoRule::Positional));
    for point in collision.unwrap() {
        game.play(point).unwrap();
        game.play(Move::Pass).unwrap();
    }
    assert!(
        game.moves().len() > 2
            && game.position().stones_hash() == game.positions()[0].stones_hash()
    );
}

#[test]
fn damaged_bytes_name_their_fault() {
    let with = |index: usize, byte| {
        let mut bytes = KO_BYTES;
        bytes[index] = byte;
        Position::unpack(&bytes).unwrap_err()
    };
    assert_eq!(with(0, 2), UnpackError::Version(2));
    for (index, byte, field) in [
        (1, 22, "size"),
        (3, 16, "flags"),
        (4, 255, "ko"),
        (14, 3, "points"),
        (17, 0x42, "padding"),
    ] {
        assert_eq!(with(index, byte), UnpackError::Field(field));
    }
    assert!(matches!(with(4, 4), UnpackError::Setup(SetupError::NotAKo(..))));
    assert!(matches!(with(14, 0x26), UnpackError::Setup(SetupError::NoLiberties(..))));
    for length in (0..20).filter(|&length| length != 18) {
        let bytes: Vec<u8> = KO_BYTES.into_iter().chain([0]).take(length).collect();
        assert!(matches!(Position::unpack(&bytes), Err(UnpackError::Length(_))));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn packing_round_trips_and_has_one_spelling(position in any_position(), index: usize, byte: u8) {
        let mut bytes = position.pack().to_vec();
        prop_assert_eq!(Position::unpack(&bytes), Ok(position));
        let index = index % bytes.len();
        bytes[index] = byte;
        if let Ok(other) = Position::unpack(&bytes) {
            prop_assert_eq!(other.pack().to_vec(), bytes);
        }
    }

    #[test]
    fn all_images_share_the_canonical_key(position in any_position()) {
        let images = Symmetry::ALL.map(|symmetry| position.transformed(symmetry));
        let (canonical, symmetry) = position.canonical();
        prop_assert_eq!(canonical, position.transformed(symmetry));
        prop_assert_eq!(Some(canonical.key()), images.iter().map(Position::key).min());
        for (image, symmetry) in images.into_iter().zip(Symmetry::ALL) {
            prop_assert_eq!(image.canonical_key(), canonical.key());
            prop_assert_eq!(image.transformed(symmetry.inverse()), position);
            prop_assert_eq!(image.legal_moves(), position.legal_moves().transformed(position.size(), symmetry));
        }
    }
}

use rowbits::go::{Compensation, PointSet, Position, Size};
use rowbits::{Color, Symmetry};

use crate::support::{agreed, random_position, thinned};

fn dead(diagram: &str) -> Vec<String> {
    let position: Position = diagram.parse().unwrap();
    let mut names: Vec<_> =
        position.dead_stones(1).iter().map(|at| position.size().name(at).to_string()).collect();
    names.sort();
    names
}

#[test]
fn a_seki_lives_and_a_big_eye_dies() {
    let seki = "
        . O O O O . X O . O .
        X X X X X X X O O O O
        O O O O O O O O . . .";
    assert_eq!(dead(seki), [""; 0]);
    let big_eye = "
        . O . X O . O .
        X X X X O O O O
        O O O O O . . .";
    assert_eq!(dead(big_eye), ["A2", "B2", "C2", "D2", "D3"]);
}

#[test]
fn a_small_group_in_seki_is_not_given_up_as_a_dead_shape() {
    assert_eq!(dead(". X . O . O X . X .\nX X X O O O X X X X"), [""; 0]);
}

/// Each side has one eye, and answers the capture of one ko by taking the other.
#[test]
fn a_seki_by_double_ko_lives() {
    let seki = "
        . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . .
        O O O O O O O O O O O O O O O
        O O O O O O O O X X O X X O O
        O O O O O O O X X X X X X O O
        O O O O O O O X X X O X X O O
        O O O O O X X X O O O O X X O
        O X X X O X . X O O O O O X X
        O O X X X X X . X O . O . O X";
    let position: Position = seki.parse().unwrap();
    for (seed, symmetry) in (0..).zip(Symmetry::ALL).take(thinned(8, 2, 1)) {
        assert_eq!(position.transformed(symmetry).dead_stones(seed), PointSet::EMPTY, "{symmetry}");
    }
}

#[test]
fn an_estimate_is_whole_chains_that_respect_what_is_pass_alive() {
    for (seed, size) in (0..).zip(["1", "5x4", "5x4", "2x21"]).take(thinned(4, 4, 2)) {
        let position = random_position(size.parse().unwrap(), seed);
        let (dead, alive) = (agreed(|b| position.dead_stones_with(b, seed)), position.pass_alive());
        let cleared = position.without_dead(&dead).unwrap();
        for color in Color::ALL {
            assert!(alive.stones(color).is_subset(&cleared.board().stones(color)));
            assert!((alive.territory(color) & cleared.board().stones(!color)).is_empty());
        }
    }
}

#[test]
fn dead_stones_come_off_as_prisoners() {
    let position: Position = ". O . X O .\nX X X X O .".parse().unwrap();
    let at = |name| PointSet::from(position.size().parse_point(name).unwrap());
    let mut expected: Position = ". . . X O .\nX X X X O .".parse().unwrap();
    expected.set_prisoners(Color::Black, 1);
    assert_eq!(position.without_dead(&at("B2")), Ok(expected));
    assert_eq!(expected.area_score(0.5, 0, Compensation::None), 3.5);
    assert!(position.without_dead(&at("A2")).is_err() && position.without_dead(&at("A1")).is_err());
    assert!(Position::new(Size::S19).dead_stones(0).is_empty());
}

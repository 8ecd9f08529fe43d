use rowbits::Color;
use rowbits::go::{Playout, Playouts, Position, Size};

use crate::support::mailbox::{Mailbox, set};
use crate::support::shapes::every_size;
use crate::support::{agreed, at, random_position};

fn batch(playouts: Playouts, position: &Position, count: usize) -> Vec<Playout> {
    let mut games = vec![Playout::default(); count];
    playouts.run(position, &mut games);
    games
}

fn singles(position: &Position, count: u64) -> Vec<Playout> {
    (0..count).map(|seed| Playouts::new(seed).first_plays(true).one(position)).collect()
}

/// libego, KataGo and go_game_board agree on these means.
#[test]
fn games_have_the_known_mean_length() {
    for (size, count, expected) in [(Size::S9, 10_000, 111.0), (Size::S19, 2_000, 455.4)] {
        let start = Position::new(size);
        for games in [batch(Playouts::new(1), &start, count), singles(&start, count as u64)] {
            let mean = games.iter().map(Playout::moves).sum::<usize>() as f64 / count as f64;
            assert!((mean / expected - 1.0).abs() < 0.005, "{size}: {mean}");
        }
    }
}

#[test]
fn games_end_properly_on_every_size() {
    let leaves: Vec<Position> =
        (0..).zip(every_size()).map(|(seed, size)| random_position(size, seed)).collect();
    let playouts = Playouts::new(2).first_plays(true);
    let batched = agreed(|b| {
        let mut games = vec![Playout::default(); leaves.len()];
        playouts.run_each_with(b, &leaves, &mut games).unwrap();
        games
    });
    for (leaf, batched) in leaves.iter().zip(batched) {
        for game in [batched, agreed(|b| playouts.one_with(b, leaf))] {
            let (mailbox, limit) = (Mailbox::new(game.board()), 3 * leaf.size().area());
            assert_eq!((game.score(), mailbox.size), (mailbox.area(), leaf.size()));
            assert!((2..=limit).contains(&game.moves()));
            let played = game.first_plays(Color::Black) | game.first_plays(Color::White);
            assert!((game.first_plays(Color::Black) & game.first_plays(Color::White)).is_empty());
            for color in Color::ALL {
                let end = Position::from_board(*game.board(), color).unwrap();
                let open = (end.legal_moves() - game.board().eyes(color)).len();
                assert!(game.moves() == limit || open <= 1, "only a ko may be left");
                let territory = set(mailbox.reach(color)) - set(mailbox.reach(color.opponent()));
                assert_eq!(game.owned(color), game.board().stones(color) | territory);
                assert!(
                    (game.board().stones(color) - leaf.board().stones(color)).is_subset(&played)
                );
            }
        }
    }
}

#[test]
fn a_game_depends_only_on_its_seed_number_and_leaf() {
    for size in [Size::new(7, 9).unwrap(), Size::S13] {
        let start = random_position(size, 3);
        let whole = batch(Playouts::new(9), &start, 70);
        for (first, count) in [(0, 0), (0, 1), (20, 16), (3, 17), (37, 33)] {
            assert_eq!(
                batch(Playouts::new(9).starting_at(first as u64), &start, count),
                whole[first..][..count]
            );
        }
        assert_ne!(batch(Playouts::new(10), &start, 70), whole);

        let leaves = [Position::new(Size::S9), start, Position::new(Size::S19), start];
        let mut mixed = [Playout::default(); 4];
        Playouts::new(9).run_each(&leaves, &mut mixed).unwrap();
        assert_eq!([mixed[1], mixed[3]], [whole[1], whole[3]]);
        assert!(Playouts::new(9).run_each(&leaves[1..], &mut mixed).is_err());

        let recorded = batch(Playouts::new(9).first_plays(true), &start, 70);
        assert!(
            whole
                .iter()
                .zip(&recorded)
                .all(|(a, b)| (a.board(), a.moves()) == (b.board(), b.moves()))
        );
        assert!(whole.iter().all(|game| game.first_plays(Color::Black).is_empty()));
    }
}

/// Both players have the same one point to fill, and nothing else.
#[test]
fn first_plays_go_to_whoever_came_first() {
    for to_move in Color::ALL {
        let board = ". X . X . O . O .\nX X X X X O O O O".parse().unwrap();
        let start = Position::from_board(board, to_move).unwrap();
        for game in
            [batch(Playouts::new(1).first_plays(true), &start, 20), singles(&start, 20)].concat()
        {
            assert_eq!((game.first_plays(to_move), game.moves()), (set([at("ea")]), 3));
            assert!(game.first_plays(to_move.opponent()).is_empty());
        }
    }
}

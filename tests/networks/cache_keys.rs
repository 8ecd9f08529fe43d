use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rowbits::Color;
use rowbits::go::{Game, KataGo, Move, PointSet, Position, Rules, Sample, Scoring, Size};

use crate::games::{any_move, any_rules, tiny_size, unruly_step};
use crate::rules::{all_rules, with_switches};
use crate::support::{agreed, thinned};

/// Visits the positions of many short games on one board and under one rule set, which often meet.
fn wander(random: &mut fastrand::Rng, mut visit: impl FnMut(&Game)) {
    let (size, rules) = (tiny_size(random), any_rules(random));
    for _ in 0..24 {
        let mut start = Position::new(size);
        // Stones at the start may be a handicap, and prisoners at the start count in some scores.
        for _ in 0..random.usize(..3) * random.usize(..2) {
            _ = start.play_as(Color::Black, start.board().empty().pick(random.u64(..)).unwrap());
        }
        start.set_prisoners(Color::White, random.u32(..8) / 7);
        let mut game = Game::with_rules(start, rules);
        for _ in 0..24 {
            if random.usize(..4) == 0 {
                unruly_step(&mut game, random);
            } else {
                game.play(any_move(&game, 4, random)).unwrap();
            }
            visit(&game);
        }
    }
}

fn digest(facts: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(facts)
}

/// Adding zero turns -0.0 into 0.0.
fn bits(numbers: &[f32]) -> Vec<u32> {
    numbers.iter().map(|number| (number + 0.0).to_bits()).collect()
}

/// All that equal keys promise without any recent moves.
fn present(game: &Game, encoder: &mut KataGo) -> u64 {
    let (position, input) = (game.position(), encoder.encode(game));
    let (sample, mut passed) = (input.sample(), game.clone());
    passed.play(Move::Pass).unwrap();
    let rules = (game.rules(), game.legal_moves(), game.ending(), game.phase());
    let pass_ends = (passed.ending().is_some(), passed.phase());
    let scores = bits(&[game.score(), game.final_score(&PointSet::EMPTY).unwrap()]);
    let shown = (
        &sample.sets()[..9],
        sample.sets()[14],
        &sample.sets()[17..],
        bits(&input.features()[5..]),
    );
    digest((position.key(), position.passes(), rules, pass_ends, scores, shown))
}

#[test]
fn equal_keys_have_the_same_moves_ending_score_and_input() {
    let (random, encoder) = (&mut fastrand::Rng::with_seed(1), &mut KataGo::new());
    let mut transpositions = [0; 3];
    for _ in 0..thinned(120, 30, 10) {
        let mut seen = HashMap::new();
        wander(random, |game| {
            let (positions, input) = (game.positions(), encoder.encode(game));
            let zero =
                (Sample::alphago_zero(positions).unwrap(), Sample::leela_zero(positions).unwrap());
            let promised = [
                present(game, encoder),
                digest((input.sample().sets(), bits(input.features()))),
                digest((zero.0.sets(), zero.1.sets())),
            ];
            for (index, (recent, facts)) in [0, 5, 7].into_iter().zip(promised).enumerate() {
                let key = agreed(|b| game.cache_key_with(b, recent));
                let first = seen.entry((recent, key)).or_insert_with(|| (facts, game.pack()));
                assert_eq!(first.0, facts, "{recent} {:?} {}", game.moves(), game.rules());
                transpositions[index] += usize::from(first.1 != game.pack());
            }
        });
    }
    assert!(transpositions.iter().all(|&count| count > 0), "{transpositions:?}");
}

/// What the key covers besides `present`, read off the game.
fn remainder(game: &Game, recent: usize) -> u64 {
    let (mut earlier, mut steps) = (game.clone(), Vec::new());
    // The balance of prisoners, when it last counted.
    let mut counted = *game.position();
    let mut in_phase = 0;
    loop {
        let (ending, phase) = (earlier.ending(), earlier.phase());
        if phase == 2 {
            counted = *earlier.position();
        }
        let Some(played) = earlier.undo() else { break };
        in_phase += usize::from(game.phase() > 0 && earlier.phase() == game.phase());
        steps.push((earlier.position().key(), played, ending));
    }
    steps.truncate(recent);
    let balance =
        i64::from(counted.prisoners(Color::Black)) - i64::from(counted.prisoners(Color::White));
    let balance = (game.rules().scoring() == Scoring::Territory).then_some(balance);
    let first_pass = game.moves().iter().find(|(_, mv)| *mv == Move::Pass);
    let button = first_pass.filter(|_| game.rules().button());
    let start = game.positions()[0].board();
    let stones = Color::ALL.map(|color| start.stones(color).len());
    digest((steps, in_phase.min(recent), balance, button, stones))
}

#[test]
fn lines_that_differ_in_nothing_covered_share_a_key() {
    let (random, encoder) = (&mut fastrand::Rng::with_seed(2), &mut KataGo::new());
    let mut transpositions = HashSet::new();
    for _ in 0..thinned(120, 30, 10) {
        let mut seen = HashMap::new();
        wander(random, |game| {
            for recent in [0, 2] {
                let (facts, key) = (
                    (recent, present(game, encoder), remainder(game, recent)),
                    game.cache_key(recent),
                );
                let first = seen.entry(facts).or_insert_with(|| (key, game.pack()));
                assert_eq!(first.0, key, "{:?} {}", game.moves(), game.rules());
                transpositions.extend((first.1 != game.pack()).then_some((recent, game.phase())));
            }
        });
    }
    assert!(transpositions.len() >= thinned(6, 2, 2), "{transpositions:?}");
}

#[test]
fn every_rule_and_komi_has_its_own_key() {
    let mut keys = HashSet::new();
    for rules in
        all_rules().into_iter().flat_map(|rules| (0..8).map(move |bits| with_switches(rules, bits)))
    {
        for komi in [0.0, 0.5, -0.5] {
            let game = Game::with_rules(Position::new(Size::S9), rules.with_komi(komi).unwrap());
            assert!(keys.insert(game.cache_key(0)), "{rules}");
        }
    }
}

#[test]
fn a_handicap_that_was_played_as_moves_changes_the_key() {
    let mut game = Game::with_rules(Position::new(Size::S9), Rules::CHINESE);
    for index in [0, 1] {
        game.play_as(Color::Black, Size::S9.point_at(index).unwrap()).unwrap();
    }
    // In the stored form the handicap comes before the flags, the outcome and the two moves.
    let mut bytes = game.pack();
    let handicap = bytes.len() - 8;
    bytes[handicap] = 2;
    let (mut handicap, set_up) =
        (Game::unpack(&bytes).unwrap(), Game::with_rules(*game.position(), game.rules()));
    assert_eq!(HashSet::from([&game, &handicap, &set_up].map(|game| game.cache_key(0))).len(), 3);
    handicap.set_rules(Rules::CHINESE_OGS).unwrap();
    assert_eq!(handicap.score(), game.score() - 2.0);
}

//! Writing a leaf's input, while its game stands at it.

use crate::go::batch::observe::{MOST_PLANES, push_history, push_zero_planes};
use crate::go::batch::past::plane_words;
use crate::go::batch::{Setup, slot::Slot};
use crate::go::kernel::{View, push_planes, turn_9x9};
use crate::go::network::priors::legal_actions;
use crate::go::network::{AGES, ZeroPlane};
use crate::go::{LadderMemory, Ladders, PointSet, Size};
use crate::network::priors::Legal;
use crate::search::game::{Found, Game};
use crate::search::{inputs::Inputs, tree::Path};
use crate::{AnyBackend, Backend, Symmetry};

/// The flag of a move whose node has its ladders as its memo.
const HAS_LADDERS: u8 = 2;

impl Slot {
    /// Under AlphaGo Zero's or Leela Zero's encoder, or under any if the caller wants no planes.
    #[inline(never)]
    pub(super) fn show_zero(&self, b: AnyBackend, setup: &Setup, inputs: &mut Inputs<'_>) -> Found {
        let symmetry = inputs.symmetry(|| self.moment());
        let mut turned = [0; 4 * AGES];
        match &mut inputs.planes {
            Some(stream) if symmetry == Symmetry::Identity => b.run(
                #[inline(always)]
                move || match setup.size {
                    // The usual sizes get their loops unrolled.
                    Size::S9 => push_zero_planes::<true>(b, (setup, Size::S9), self, stream),
                    Size::S19 => push_zero_planes::<false>(b, (setup, Size::S19), self, stream),
                    size => push_zero_planes::<false>(b, (setup, size), self, stream),
                },
            ),
            Some(stream)
                if setup.size == Size::S9
                    && turn_9x9(b, symmetry, self.past.latest_boards(2), &mut turned) =>
            {
                let history = (&turned[..], self.position.to_move);
                b.run(
                    #[inline(always)]
                    move || push_history::<true>(b, (setup, Size::S9), history, stream),
                );
            }
            Some(_) => push_sets(
                b,
                setup,
                symmetry,
                &self.zero_sets(setup)[..setup.encoder.planes()],
                inputs,
            ),
            None => {}
        }
        self.show_turn(b, setup.size, symmetry, inputs)
    }

    /// The planes as point sets, which can be turned. Each board is the one after it with a few points changed.
    fn zero_sets(&self, setup: &Setup) -> [PointSet; MOST_PLANES] {
        let (words, mover) = (plane_words(setup.size), self.position.to_move as usize);
        let plane = |age: usize, color: usize| {
            &self.past.latest_boards(words)[(2 * (AGES - 1 - age) + color) * words..][..words]
        };
        let mut boards = [self.position.board.stones; AGES];
        for age in 1..AGES {
            boards[age] = boards[age - 1];
            for (color, stones) in boards[age].iter_mut().enumerate() {
                let changed =
                    plane(age, color).iter().zip(plane(age - 1, color)).map(|(a, b)| a ^ b);
                toggle(setup, stones, changed);
            }
        }
        core::array::from_fn(|index| match setup.encoder.zero_plane(index) {
            ZeroPlane::Stones { age, side } => boards[age][mover ^ side],
            ZeroPlane::Turn { color } if color == mover => setup.size.points(),
            ZeroPlane::Turn { .. } => PointSet::EMPTY,
        })
    }

    /// [`Game::visit`] under KataGo's encoder, without taking the moves back. The input shows the ladders of
    /// three boards, and reading them is most of its cost. So each node keeps its own as its memo.
    #[inline(never)]
    pub(super) fn visit_with_ladders(
        &mut self,
        b: AnyBackend,
        setup: &Setup,
        memory: &mut LadderMemory,
        mut path: Path<'_>,
        inputs: &mut Inputs<'_>,
    ) -> Found {
        let depth = path.depth();
        memory.remember(b, &self.position);
        // By age. Of the earlier boards only the stones are shown.
        let mut ladders = [0, 1, 2].map(|age: usize| self.ladders[age.saturating_sub(depth)]);
        let mut played = 0;
        for age in (1..depth.min(3)).rev() {
            ladders[age] = Ladders::default();
            if path.has_flag(depth - 1 - age, HAS_LADDERS) {
                toggle(setup, &mut ladders[age].stones, path.memo(age).iter().copied());
            } else {
                self.play_on(b, setup, played..depth - age, &mut path);
                (ladders[age], played) = (self.position.ladders_with(b), depth - age);
            }
        }
        if let Some(worth) = self.play_on(b, setup, played..depth, &mut path) {
            return Found::End(worth);
        }
        let mut is_read = depth == 0;
        let input = self.katago_input(b, &mut |age, classes| {
            if let Some(classes) = classes.filter(|_| !is_read) {
                (ladders[0], is_read) = (memory.ladders_nearby(b, &self.position, classes), true);
            }
            ladders[age]
        });
        if depth > 0 && !path.memo(0).is_empty() {
            path.set_flag(depth - 1, HAS_LADDERS);
            let memo = path.memo(0);
            memo.fill(0);
            for index in ladders[0].stones.iter().filter_map(|point| setup.size.index(point)) {
                memo[index / 64] |= 1 << (index % 64);
            }
        }
        let symmetry = inputs.symmetry(|| self.moment());
        push_sets(b, setup, symmetry, input.sample().sets(), inputs);
        inputs.features.iter_mut().for_each(|out| out.push(input.features()));
        self.show_turn(b, setup.size, symmetry, inputs)
    }

    #[inline]
    fn show_turn(
        &self,
        b: AnyBackend,
        size: Size,
        symmetry: Symmetry,
        inputs: &mut Inputs<'_>,
    ) -> Found {
        let legal = legal_actions(&self.legal, size);
        let mut turned = Legal::default();
        inputs.push_turn(self.position.to_move, || match symmetry {
            Symmetry::Identity => legal,
            _ if size == Size::S9 && turn_9x9(b, symmetry, &legal[..2], &mut turned) => {
                // The pass follows the 81 points.
                turned[1] |= 1 << (81 - 64);
                turned
            }
            _ => legal_actions(&self.legal.transformed(size, symmetry), size),
        });
        Found::Leaf(legal, symmetry)
    }
}

fn push_sets(
    b: AnyBackend,
    setup: &Setup,
    symmetry: Symmetry,
    sets: &[PointSet],
    inputs: &mut Inputs<'_>,
) {
    if let Some(stream) = &mut inputs.planes {
        push_planes(
            b,
            stream,
            (&View::new(setup.size, setup.size, symmetry), setup.channels),
            sets,
        );
    }
}

/// Adds or removes each point of a plane, which has few.
#[inline]
fn toggle(setup: &Setup, set: &mut PointSet, plane: impl Iterator<Item = u64>) {
    for (index, mut word) in plane.enumerate() {
        while word != 0 {
            let point = setup.moves[64 * index + word.trailing_zeros() as usize].point();
            *set ^= point.map_or(PointSet::EMPTY, PointSet::from);
            word &= word - 1;
        }
    }
}

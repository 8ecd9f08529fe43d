//! The territory of a finished game, without seki and false eyes. `Game::count` defines it.

use super::ScoreError;
use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{Board, PointSet, Position};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

impl Position {
    /// Black's and White's territory under Japanese rules, once the `dead` stones are taken off.
    ///
    /// Groups in seki get none, and nobody gets a point that must be filled to connect. Neutral
    /// points need not have been filled. The documentation of `Game::count` has the exact rules.
    ///
    /// ```
    /// use rowbits::go::{PointSet, Position};
    ///
    /// // On the left, two groups with an eye each share a liberty.
    /// let position: Position = "
    ///     . X . O . O X . X .
    ///     X X X O O O X X X X"
    ///     .parse()?;
    /// let [black, white] = position.territory(&PointSet::EMPTY)?;
    /// assert_eq!((black.len(), white.len()), (2, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn territory(&self, dead: &PointSet) -> Result<[PointSet; 2], ScoreError> {
        self.territory_with(AnyBackend::detect(), dead)
    }

    /// [`territory`](Self::territory) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`territory`](Self::territory).
    pub fn territory_with<B: Backend>(
        &self,
        b: B,
        dead: &PointSet,
    ) -> Result<[PointSet; 2], ScoreError> {
        let living = self.without_dead(dead)?.board;
        Ok(Color::ALL.map(|color| territory_of(Sealed::erased(b), &living, dead, color)))
    }
}

#[inline(never)]
fn territory_of(b: AnyBackend, living: &Board, dead: &PointSet, color: Color) -> PointSet {
    on_grid!(
        b: AnyBackend, living.size().is_full_width(),
        |g, living: &Board, dead: &PointSet, color: Color| -> PointSet {
            let ([own, enemy, open], dead) = (living.load(g, color), g.load(dead));
            let reach = Bits::sweep_both([own.beside(), enemy.beside()], open);
            let (home, neutral) = (reach[0] - reach[1], reach[0] & reach[1]);
            let ground = own | home | (neutral - inside_bamboo_joints(enemy, neutral));
            let false_points = false_points(home, ground);

            // A neutral point that is far from the enemy stands for an eye that is not quite closed.
            let mut near_enemy = enemy;
            for _ in 0..3 {
                near_enemy = near_enemy | (near_enemy.beside() & open);
            }
            let mut eyes = neutral - near_enemy;
            let (mut alive, mut real) = (eyes, home - false_points);
            while !real.is_empty() {
                let space = real.one_point().flood(real);
                real = real - space;
                let worth = eyes_in(space, false_points, dead);
                if worth == 2 || worth == 1 && space.flood(ground).intersects(eyes) {
                    alive = alive | space;
                }
                eyes = eyes | space.only_if(worth > 0);
            }

            // A false point must be filled if it is all that joins some stone to an eye.
            let mut to_fill = g.nothing();
            for point in false_points.points() {
                let point = g.point(point);
                let is_needed = !(point.beside() & own).is_subset(eyes.flood(ground - point));
                to_fill = to_fill | point.only_if(is_needed);
            }
            ((home & alive.flood(ground)) - to_fill - (to_fill & dead).beside()).store()
        }
    )
}

/// The pairs of neutral points that lie between enemy stones, where nobody can push through.
#[cfg_attr(optimized, inline(always))]
fn inside_bamboo_joints<G: Grid>(enemy: Bits<G>, neutral: Bits<G>) -> Bits<G> {
    let in_row = neutral & enemy.north() & enemy.south();
    let in_column = neutral & enemy.east() & enemy.west();
    (in_row & (in_row.east() | in_row.west()))
        | (in_column & (in_column.north() | in_column.south()))
}

/// The points at the rim of `home` that are the only link between two of their neighbours.
#[cfg_attr(optimized, inline(always))]
fn false_points<G: Grid>(home: Bits<G>, ground: Bits<G>) -> Bits<G> {
    let mut found = home.grid.nothing();
    for point in (home - home.beside_once_and_twice()[1]).points() {
        let point = home.grid.point(point);
        found = found | point.only_if(is_split(point.beside() & ground, ground - point));
    }
    found
}

/// How many eyes a connected space is worth, up to two.
#[cfg_attr(optimized, inline(always))]
fn eyes_in<G: Grid>(space: Bits<G>, false_points: Bits<G>, dead: Bits<G>) -> u8 {
    let [beside_one, beside_two] = false_points.beside_once_and_twice();
    if space.is_subset(beside_two | (false_points & dead).beside()) {
        return 0;
    }
    if space.count() >= 7 || (space - dead).count() >= 6 {
        return 2;
    }
    for divider in (space - dead).points() {
        let rest = space - space.grid.point(divider);
        if is_split(rest - beside_one, rest) {
            return 2;
        }
    }
    1
}

/// Whether `points` lie in more than one connected part of `region`.
#[cfg_attr(optimized, inline(always))]
fn is_split<G: Grid>(points: Bits<G>, region: Bits<G>) -> bool {
    !points.is_subset(points.one_point().flood(region))
}

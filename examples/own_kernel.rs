//! Two kernels that the crate does not have, built from point sets: five in a row, and who has won at Hex.
//! They take any board size, and run on the detected back end without `unsafe` or compiler flags.
//!
//! `cargo run --release --example own_kernel [SIZE]`

use rowbits::go::{PointSet, Size};
use rowbits::{AnyBackend, Backend, Task};

/// The last stone of every line of five that runs in steps of `(dx, dy)`.
///
/// ```text
/// stones    X X X X X . X X
/// twos      . X X X X . . X     a stone, with a stone one step back
/// threes    . . X X X . . .     the end of a two, with another one step back
/// fives     . . . . X . . .     the end of a three, with another two steps back
/// ```
#[inline(always)]
fn fives_along<B: Backend>(b: B, size: Size, stones: PointSet, dx: i32, dy: i32) -> PointSet {
    let twos = stones & stones.shifted_by_with(b, size, dx, dy);
    let threes = twos & twos.shifted_by_with(b, size, dx, dy);
    threes & threes.shifted_by_with(b, size, 2 * dx, 2 * dy)
}

/// Whether five stones or more stand in a row, a column or a diagonal.
#[inline(always)]
pub fn has_five<B: Backend>(b: B, size: Size, stones: PointSet) -> bool {
    let fives = fives_along(b, size, stones, 1, 0)
        | fives_along(b, size, stones, 0, 1)
        | fives_along(b, size, stones, 1, 1)
        | fives_along(b, size, stones, -1, 1);
    !fives.is_empty()
}

/// The stones that are joined to one of `seeds` in Hex, where a cell has Go's four neighbours, and also
/// those to the upper right and the lower left.
#[inline(always)]
pub fn hex_flood<B: Backend>(b: B, size: Size, stones: PointSet, seeds: PointSet) -> PointSet {
    let mut reached = seeds & stones;
    loop {
        // The six neighbours take four shifts, since a second step from above or below goes diagonally.
        let up = reached | reached.shifted_by_with(b, size, 0, -1);
        let down = reached | reached.shifted_by_with(b, size, 0, 1);
        let sideways = up.shifted_by_with(b, size, 1, 0) | down.shifted_by_with(b, size, -1, 0);
        let next = (up | down | sideways) & stones;
        if next == reached {
            return reached;
        }
        reached = next;
    }
}

/// Puts stones on random points until they have five in a row, and join the top to the bottom in Hex.
struct Fill(Size);

impl Task for Fill {
    /// The stones, and those of them that are joined to the top.
    type Output = Option<(PointSet, PointSet)>;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> Self::Output {
        let (size, mut random) = (self.0, fastrand::Rng::with_seed(1));
        let top = size.points().shifted_by(size, 0, 1).complement(size);
        let bottom = size.points().shifted_by(size, 0, -1).complement(size);
        let mut stones = PointSet::EMPTY;
        loop {
            stones.insert(stones.complement(size).pick(random.u64(..))?);
            let joined = hex_flood(b, size, stones, top);
            if has_five(b, size, stones) && !(joined & bottom).is_empty() {
                return Some((stones, joined));
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size: Size = std::env::args().nth(1).as_deref().unwrap_or("11").parse()?;
    let (stones, joined) =
        AnyBackend::detect().dispatch(Fill(size)).ok_or("five stones do not fit in a row")?;
    println!("These {} stones win both games:\n{}\n", stones.len(), stones.display(size));
    println!("In Hex, these are joined to the top:\n{}", joined.display(size));
    Ok(())
}

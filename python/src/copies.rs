//! The order in which to copy games within a batch, so that each is read before it is overwritten.

use pyo3::prelude::*;

use crate::memory::{filled, with_room};

#[derive(Clone, Copy)]
pub enum Copying {
    Within { to: usize, from: usize },
    ToSpare { from: usize },
    FromSpare { to: usize },
}

/// The steps that give each `(to, from)` of `count` games at once. Of two with one target, the later
/// counts. A game is overwritten once nothing waits to read it. What is then left are cycles, such
/// as a swap, and each is opened by putting one game aside.
pub fn in_order(pairs: &[(usize, usize)], count: usize) -> PyResult<Vec<Copying>> {
    let (mut sources, mut readers) = (filled(None, count)?, filled(0u32, count)?);
    for &(to, from) in pairs {
        let from = (to != from).then_some(from as u32);
        from.inspect(|&from| readers[from as usize] += 1);
        std::mem::replace(&mut sources[to], from).inspect(|&old| readers[old as usize] -= 1);
    }
    let mut source_of = |to: usize| sources[to].take().map(|from| from as usize);
    // A cycle has at least two games, and takes one step more.
    let mut steps = with_room(pairs.len().min(count) * 3 / 2)?;
    for &(mut to, _) in pairs {
        while readers[to] == 0
            && let Some(from) = source_of(to)
        {
            steps.push(Copying::Within { to, from });
            readers[from] -= 1;
            to = from;
        }
    }
    for &(first, _) in pairs {
        let mut to = first;
        while let Some(from) = source_of(to) {
            steps.extend((to == first).then_some(Copying::ToSpare { from: first }));
            steps.push(match from == first {
                true => Copying::FromSpare { to },
                false => Copying::Within { to, from },
            });
            to = from;
        }
    }
    Ok(steps)
}

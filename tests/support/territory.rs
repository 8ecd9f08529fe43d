//! Territory under Japanese rules, point by point.

use rowbits::Color;
use rowbits::go::{Board, Point, PointSet};

use super::mailbox::{components, flood, neighbors, offset, set};

/// `board` still has the `dead` stones on it.
pub fn territory(board: &Board, dead: &PointSet, color: Color) -> PointSet {
    let size = board.size();
    let stone = |point| board.get(point).filter(|_| !dead.contains(point));
    let around = |point| neighbors(size, point);
    let (mut home, mut neutral) = (PointSet::EMPTY, PointSet::EMPTY);
    for region in components(size, |point| stone(point).is_none()) {
        let touches =
            |who| region.iter().flat_map(|&at| around(at)).any(|at| stone(at) == Some(who));
        match (touches(color), touches(!color)) {
            (true, false) => home.extend(region),
            (true, true) => neutral.extend(region),
            _ => {}
        }
    }

    let is_between = |point, (dx, dy): (isize, isize)| {
        let is_enemy =
            |way: isize| offset(size, point, way * dx, way * dy).and_then(stone) == Some(!color);
        neutral.contains(point) && is_enemy(1) && is_enemy(-1)
    };
    let is_shut = |point: Point| {
        around(point).any(|next| {
            let across = if next.y() == point.y() { (0, 1) } else { (1, 0) };
            is_between(point, across) && is_between(next, across)
        })
    };
    let ground = set(size.iter().filter(|&at| {
        stone(at) == Some(color) || home.contains(at) || neutral.contains(at) && !is_shut(at)
    }));
    let joined = |from, gap| flood(size, [from], |at| at != gap && ground.contains(at));
    let count_beside =
        |point, points: &PointSet| around(point).filter(|&at| points.contains(at)).count();
    let false_points = set(home.iter().filter(|&point| {
        count_beside(point, &home) <= 1
            && around(point).next().is_some_and(|first| {
                let reached = joined(first, point);
                around(point).any(|at| !reached.contains(&at))
            })
    }));

    let spaces = components(size, |at| home.contains(at) && !false_points.contains(at));
    let worth = |space: &Vec<Point>| {
        let is_spoilt = |&at: &Point| {
            count_beside(at, &false_points) >= 2 || count_beside(at, &(false_points & *dead)) > 0
        };
        let divides = |&divider: &Point| {
            let parts = components(size, |at| at != divider && space.contains(&at));
            let is_sound =
                |part: &&Vec<Point>| part.iter().any(|&at| count_beside(at, &false_points) == 0);
            parts.iter().filter(is_sound).count() >= 2
        };
        let clear = || space.iter().filter(|&&at| !dead.contains(at));
        if space.iter().all(is_spoilt) {
            0
        } else if space.len() >= 7 || clear().count() >= 6 || clear().any(divides) {
            2
        } else {
            1
        }
    };
    let mut near = set(size.iter().filter(|&at| stone(at) == Some(!color)));
    for _ in 0..3 {
        near |= set(near.iter().flat_map(around).filter(|&at| stone(at).is_none()));
    }
    let deep = neutral - near;

    let mut territory = home;
    for group in components(size, |at| ground.contains(at)) {
        let eyes: u32 = spaces.iter().filter(|space| group.contains(&space[0])).map(worth).sum();
        if eyes < 2 && !group.iter().any(|&at| deep.contains(at)) {
            territory -= set(group);
        }
    }
    let eyes = deep | set(spaces.iter().filter(|space| worth(space) > 0).flatten().copied());
    for point in false_points {
        let has_no_eye = |from| !joined(from, point).iter().any(|&at| eyes.contains(at));
        if around(point).filter(|&at| stone(at) == Some(color)).any(has_no_eye) {
            territory -= set(around(point).filter(|_| dead.contains(point)).chain([point]));
        }
    }
    territory
}

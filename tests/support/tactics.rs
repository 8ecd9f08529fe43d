//! Benson's algorithm and ladder reading on the plain board, with no shortcut.

use rowbits::Color;
use rowbits::go::{Point, PointSet, Position};

use super::mailbox::{Mailbox, Points, components, neighbors, set};

/// The pass-alive stones and territory.
pub fn pass_alive(board: &Mailbox, color: Color, suicide: bool) -> [PointSet; 2] {
    let touches =
        |point, stones: &PointSet| neighbors(board.size, point).any(|at| stones.contains(at));
    let mut chains: Vec<PointSet> = board.chains(color).into_iter().map(set).collect();
    let mut regions = components(board.size, |point| board.get(point) != Some(color));
    loop {
        let is_vital = |region: &Vec<Point>, chain: &PointSet| {
            let mut needed = region.iter().filter(|&&point| suicide || board.get(point).is_none());
            region.iter().any(|&point| board.get(point).is_none())
                && needed.all(|&at| touches(at, chain))
        };
        let is_weak =
            |chain: &PointSet| regions.iter().filter(|region| is_vital(region, chain)).count() < 2;
        let dropped = set(chains.extract_if(.., |chain| is_weak(chain)).flatten());
        if dropped.is_empty() {
            break;
        }
        regions.retain(|region| !region.iter().any(|&point| touches(point, &dropped)));
    }
    let alive = set(chains.into_iter().flatten());
    regions.retain(|region| {
        !alive.is_empty() && region.iter().filter(|&&at| !touches(at, &alive)).count() < 2
    });
    [alive, set(regions.into_iter().flatten())]
}

struct Ladder {
    target: Point,
    defender: Color,
    moves_left: usize,
}

impl Ladder {
    fn after(
        &mut self,
        board: &Mailbox,
        color: Color,
        point: Point,
    ) -> Option<(Mailbox, Option<Point>)> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        let mut next = board.clone();
        let (captured, lost) = next.place(color, point);
        let ko = next.ko(point, &captured);
        lost.is_empty().then_some((next, ko))
    }

    fn captures(&self, board: &Mailbox) -> Points {
        let attackers = board.around(&board.chain(self.target), Some(self.defender.opponent()));
        attackers
            .into_iter()
            .map(|at| board.liberties(at))
            .filter(|l| l.len() == 1)
            .flatten()
            .collect()
    }

    fn defender_loses(&mut self, board: &Mailbox, depth: usize) -> bool {
        let liberties = board.liberties(self.target);
        if liberties.len() >= 2 || depth >= board.size.area() * 3 / 2 {
            return false;
        }
        (&liberties | &self.captures(board)).into_iter().all(|point| {
            let next = self.after(board, self.defender, point);
            next.is_none_or(|(next, ko)| self.attacker_wins(&next, ko, depth + 1))
        })
    }

    fn attacker_wins(&mut self, board: &Mailbox, ban: Option<Point>, depth: usize) -> bool {
        let (liberties, attacker) = (board.liberties(self.target), self.defender.opponent());
        if liberties.len() != 2 {
            return liberties.len() < 2;
        }
        let is_double_ko = liberties.iter().all(|&point| {
            let (mut taken, mut filled) = (board.clone(), board.clone());
            let (captured, _) = taken.place(attacker, point);
            filled.put(point, Some(self.defender));
            taken.ko(point, &captured).is_some() && filled.liberties(point).len() <= 2
        });
        if is_double_ko && self.captures(board).is_empty() {
            return true;
        }
        liberties.into_iter().filter(|&point| Some(point) != ban).any(|point| {
            let next = self.after(board, attacker, point);
            next.is_some_and(|(next, ko)| ko.is_none() && self.defender_loses(&next, depth + 1))
        })
    }
}

/// Whether the chain on a stone is caught, and by which first moves. `None` if reading takes long,
/// since the move limit depends on the order of search.
pub fn ladder(position: &Position, target: Point) -> Option<(bool, PointSet)> {
    let board = Mailbox::new(position.board());
    let (defender, liberties) = (board.get(target)?, board.liberties(target));
    let mut ladder = Ladder { target, defender, moves_left: 3000 };
    let ban = position.ko().filter(|_| position.to_move() != defender);
    let works = |&point: &Point| {
        let next = ladder.after(&board, defender.opponent(), point);
        Some(point) != ban && next.is_some_and(|(next, _)| ladder.defender_loses(&next, 0))
    };
    let moves =
        if liberties.len() == 2 { set(liberties.iter().copied().filter(works)) } else { set([]) };
    let caught = !moves.is_empty() || liberties.len() == 1 && ladder.defender_loses(&board, 0);
    (ladder.moves_left > 0).then_some((caught, moves))
}

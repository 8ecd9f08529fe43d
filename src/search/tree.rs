//! One game's tree. Choosing actions is left to the policies.
//!
//! A node holds no position: the game plays a path again when it needs one. It has statistics, a list of
//! its children, and a [row](super::row) for its other actions. All of those look alike to a policy but
//! for their priors, so only the best one is ever weighed against the children. A descent therefore reads
//! a few dozen small nodes, and one row at its end.

use alloc::{collections::TryReserveError, vec::Vec};
use core::{hint::black_box, mem::replace};

use wide::bytemuck::{cast_slice, cast_slice_mut};

use super::form::{Form, Worth};
use super::row;
use crate::AnyBackend;
use crate::common::memory::with_room;
use crate::network::priors::{CLOSED, Line};
use crate::simd::{Block, FLOAT_LANES, prefetch_all};

/// A node's place in its tree.
pub(super) type Id = u32;

/// In place of an [`Id`], at the end of a list.
const END: Id = Id::MAX;

/// The bytes that a node may take, besides 4 for each action.
const NODE_BUDGET: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// The network has not answered yet.
    Waiting,
    /// Its row holds logits. Most nodes never get a child, and so never need their softmax.
    Logits,
    /// Its row holds priors. Under Gumbel none does.
    Priors,
    /// Its result is known, and is its value. Without children, its game is over or was solved.
    Proved,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Node {
    /// `V`, the mean of the values that have come through it, for the player to move in it.
    pub(super) value: f32,
    /// `v`, the network's value.
    pub(super) own_value: f32,
    /// `N`, without leaves that wait.
    pub(super) visits: u32,
    /// The number that its action had in its parent's row.
    pub(super) prior: f32,
    /// The greatest number in its own row.
    pub(super) best_open: f32,
    /// Children are listed by rising action.
    first_child: Id,
    next_sibling: Id,
    pub(super) action: u16,
    pub(super) state: State,
    /// See [`Path::set_flag`].
    flags: u8,
}

impl Node {
    /// `Q` of its action, for its parent's player.
    #[inline(always)]
    pub(super) fn q(&self) -> f32 {
        -self.value
    }

    /// Whether its action is proved to lose for its parent's player.
    #[inline(always)]
    pub(super) fn is_losing_move(&self) -> bool {
        (self.state == State::Proved) & (self.value > 0.0)
    }

    /// Whether its action is proved to win for its parent's player.
    #[inline(always)]
    pub(super) fn is_winning_move(&self) -> bool {
        (self.state == State::Proved) & (self.value < 0.0)
    }

    #[inline(always)]
    pub(super) const fn has_children(&self) -> bool {
        self.first_child != END
    }
}

/// What Gumbel keeps beside a node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Note {
    /// Its action's prior over that of its parent's likeliest.
    pub(super) weight: f32,
    /// The [mass](row::mass) of its row, once it has a child.
    pub(super) open_mass: f32,
}

/// What is kept beside a node if the network gives scores: the mean, and the network's own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scores {
    pub(super) mean: f32,
    pub(super) own: f32,
}

/// How many items a node has in each of a tree's arrays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Widths {
    lines: usize,
    notes: usize,
    waiting: usize,
    memo: usize,
}

impl Widths {
    pub(super) fn new(form: &Form, has_notes: bool, has_many_leaves: bool) -> Self {
        let plain = Self {
            lines: form.shape.actions.div_ceil(FLOAT_LANES),
            notes: usize::from(has_notes),
            waiting: usize::from(has_many_leaves),
            memo: 0,
        };
        let with_memo = Self { memo: form.memo_words, ..plain };
        if with_memo.bytes() <= 4 * form.shape.actions + NODE_BUDGET { with_memo } else { plain }
    }

    const fn bytes(self) -> usize {
        size_of::<Node>()
            + size_of::<Scores>()
            + self.lines * size_of::<Line>()
            + self.notes * size_of::<Note>()
            + self.waiting * size_of::<u32>()
            + self.memo * size_of::<u64>()
    }

    /// Whether there could be memory for so many nodes. A system that overcommits grants any number of
    /// small trees, and later kills the process. It does refuse one request for more than it has.
    pub(super) fn probe(self, nodes: usize) -> Result<(), TryReserveError> {
        with_room::<u8>(nodes.saturating_mul(self.bytes())).map(|room| drop(black_box(room)))
    }
}

#[derive(Debug)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    lines: Vec<Line>,
    /// By node, under Gumbel.
    pub(super) notes: Vec<Note>,
    /// By node, with several leaves a game: how many wait below it.
    pub(super) waiting: Vec<u32>,
    /// By node, if it [has scores](Self::set_has_scores).
    pub(super) scores: Vec<Scores>,
    has_scores: bool,
    memos: Vec<u64>,
    widths: Widths,
    /// The nodes that all arrays have room for.
    room: usize,
    /// Nodes from this one on are not in use, though they may have been.
    used: usize,
    /// A list of subtrees that were cut off. Their nodes are taken apart as they are needed.
    discarded: Id,
    root: Id,
}

impl Tree {
    pub(super) const fn new(widths: Widths) -> Self {
        Self {
            nodes: Vec::new(),
            lines: Vec::new(),
            notes: Vec::new(),
            waiting: Vec::new(),
            scores: Vec::new(),
            has_scores: false,
            memos: Vec::new(),
            widths,
            room: 0,
            used: 0,
            discarded: END,
            root: END,
        }
    }

    pub(super) const fn room(&self) -> usize {
        self.room
    }

    #[inline(always)]
    pub(super) const fn is_full(&self) -> bool {
        self.used == self.room && self.discarded == END
    }

    /// Makes room for this many nodes in all.
    pub(super) fn reserve(&mut self, nodes: usize) -> Result<(), TryReserveError> {
        let more = nodes.saturating_sub(self.nodes.len());
        self.nodes.try_reserve_exact(more)?;
        self.lines.try_reserve_exact(more.saturating_mul(self.widths.lines))?;
        self.notes.try_reserve_exact(more * self.widths.notes)?;
        self.waiting.try_reserve_exact(more * self.widths.waiting)?;
        self.scores.try_reserve_exact(more * usize::from(self.has_scores))?;
        self.memos.try_reserve_exact(more * self.widths.memo)?;
        self.room = self.room.max(nodes);
        Ok(())
    }

    #[inline(always)]
    pub(super) const fn has_scores(&self) -> bool {
        self.has_scores
    }

    /// No node has a value yet.
    pub(super) fn set_has_scores(&mut self, has_scores: bool) -> Result<(), TryReserveError> {
        if has_scores {
            self.scores.try_reserve_exact(self.room - self.scores.len())?;
        }
        self.scores.resize(self.nodes.len() * usize::from(has_scores), Scores::default());
        self.has_scores = has_scores;
        Ok(())
    }

    pub(super) const fn clear(&mut self) {
        (self.used, self.discarded, self.root) = (0, END, END);
    }

    #[inline(always)]
    pub(super) const fn root(&self) -> Option<Id> {
        if self.root == END { None } else { Some(self.root) }
    }

    #[inline(always)]
    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    /// A node's means. Without scores, the score is 0.
    #[inline(always)]
    pub(super) fn worth(&self, id: Id) -> Worth {
        let score = self.scores.get(id as usize).map_or(0.0, |scores| scores.mean);
        Worth { value: self.node(id).value, score }
    }

    /// The network's answer for a node. Without scores, the score is 0.
    #[inline(always)]
    pub(super) fn own_worth(&self, id: Id) -> Worth {
        let score = self.scores.get(id as usize).map_or(0.0, |scores| scores.own);
        Worth { value: self.node(id).own_value, score }
    }

    #[inline(always)]
    pub(super) fn row(&self, id: Id) -> &[Block] {
        cast_slice(&self.lines[id as usize * self.widths.lines..][..self.widths.lines])
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, id: Id) -> &mut [Block] {
        cast_slice_mut(&mut self.lines[id as usize * self.widths.lines..][..self.widths.lines])
    }

    /// By rising action.
    #[inline(always)]
    pub(super) fn children(&self, parent: Id) -> impl Iterator<Item = (Id, &Node)> + Clone {
        let mut next = self.node(parent).first_child;
        core::iter::from_fn(move || {
            let child = self.nodes.get(next as usize)?;
            Some((replace(&mut next, child.next_sibling), child))
        })
    }

    pub(super) fn child(&self, parent: Id, action: usize) -> Option<Id> {
        self.children(parent)
            .find(|(_, child)| usize::from(child.action) == action)
            .map(|(id, _)| id)
    }

    /// Each action that the rules and the network allow, with its prior or logit: first those with a child.
    pub(super) fn actions(&self, parent: Id) -> impl Iterator<Item = (usize, f32)> {
        let of_children =
            self.children(parent).map(|(_, child)| (child.action.into(), child.prior));
        of_children.chain(row::open(self.row(parent)))
    }

    /// Replaces the prior of each legal action, with a child or without, by rising action.
    pub(super) fn change_priors(&mut self, parent: Id, mut change: impl FnMut(f32) -> f32) {
        let (mut next, mut best_open) = (self.node(parent).first_child, CLOSED);
        let lines = &mut self.lines[parent as usize * self.widths.lines..][..self.widths.lines];
        for (action, prior) in cast_slice_mut::<_, f32>(lines).iter_mut().enumerate() {
            let child = self.nodes.get_mut(next as usize);
            if let Some(child) = child.filter(|child| usize::from(child.action) == action) {
                (child.prior, next) = (change(child.prior), child.next_sibling);
            } else if *prior != CLOSED {
                *prior = change(*prior);
                best_open = best_open.max(*prior);
            }
        }
        self.node_mut(parent).best_open = best_open;
    }

    /// Starts an empty tree, which has room.
    pub(super) fn add_root(&mut self) -> Id {
        self.root = self.add_node(0, CLOSED, END);
        self.root
    }

    /// Gives an open action a child that waits. The tree is not full.
    #[inline]
    pub(super) fn add_child(&mut self, b: AnyBackend, parent: Id, action: usize) -> Id {
        let prior = self.row(parent).as_flattened()[action];
        self.node_mut(parent).best_open = row::close(b, self.row_mut(parent), action);
        let link = self.link_to(parent, action);
        let next_sibling = *self.link_mut(parent, link);
        let child = self.add_node(action as u16, prior, next_sibling);
        *self.link_mut(parent, link) = child;
        child
    }

    /// Undoes [`add_child`](Self::add_child).
    pub(super) fn remove_child(&mut self, parent: Id, child: Id) {
        let Node { action, prior, .. } = *self.node(child);
        self.unlink(parent, child);
        self.discard(child);
        self.row_mut(parent).as_flattened_mut()[usize::from(action)] = prior;
        self.node_mut(parent).best_open = self.node(parent).best_open.max(prior);
    }

    /// Keeps only the subtree of one of the root's children. No leaf is waiting.
    pub(super) fn keep(&mut self, child: Id) {
        let old_root = replace(&mut self.root, child);
        self.unlink(old_root, child);
        self.discard(old_root);
    }

    /// Makes a node's visits its own and those of its children. Simulations that stopped at a proved node
    /// went to no child, and requested visits went to the child alone.
    pub(super) fn count_visits(&mut self, id: Id) {
        let visits = self.children(id).map(|(_, child)| child.visits);
        self.node_mut(id).visits = visits.fold(1, u32::saturating_add);
    }

    /// Counts a leaf as waiting along its path, or with -1 as no longer waiting.
    #[inline]
    pub(super) fn add_waiting(&mut self, path: &[Id], change: i32) {
        if self.widths.waiting > 0 {
            for &id in path {
                self.waiting[id as usize] = self.waiting[id as usize].wrapping_add_signed(change);
            }
        }
    }

    /// A path that starts at the root, for the game to play.
    #[inline]
    pub(super) fn path<'a>(&'a mut self, ids: &'a [Id]) -> Path<'a> {
        Path {
            nodes: &mut self.nodes,
            ids: &ids[1..],
            memos: &mut self.memos,
            words: self.widths.memo,
            wants_score: self.has_scores,
        }
    }

    /// Starts to fetch the first nodes. In a small tree that is sooner done than following its lists.
    #[inline]
    pub(super) fn prefetch(&self, b: AnyBackend) {
        prefetch_all(b, &self.nodes[..self.used.min(128)]);
    }

    /// Starts to fetch what giving a node a child will read.
    #[inline]
    pub(super) fn prefetch_parent(&self, b: AnyBackend, id: Id) {
        prefetch_all(b, self.row(id));
        prefetch_all(b, &self.memos[id as usize * self.widths.memo..][..self.widths.memo]);
    }

    /// The last child with a lower action, whose link leads to this one's place.
    #[inline]
    fn link_to(&self, parent: Id, action: usize) -> Option<Id> {
        let lower =
            self.children(parent).take_while(|(_, child)| usize::from(child.action) < action);
        lower.last().map(|(id, _)| id)
    }

    #[inline]
    fn link_mut(&mut self, parent: Id, sibling: Option<Id>) -> &mut Id {
        match sibling {
            Some(sibling) => &mut self.node_mut(sibling).next_sibling,
            None => &mut self.node_mut(parent).first_child,
        }
    }

    fn unlink(&mut self, parent: Id, child: Id) {
        let Node { action, next_sibling, .. } = *self.node(child);
        *self.link_mut(parent, self.link_to(parent, action.into())) = next_sibling;
    }

    fn discard(&mut self, subtree: Id) {
        self.node_mut(subtree).next_sibling = replace(&mut self.discarded, subtree);
    }

    #[inline]
    fn add_node(&mut self, action: u16, prior: f32, next_sibling: Id) -> Id {
        let node = Node {
            value: 0.0,
            own_value: 0.0,
            visits: 0,
            prior,
            best_open: CLOSED,
            first_child: END,
            next_sibling,
            action,
            state: State::Waiting,
            flags: 0,
        };
        let id = if self.discarded == END {
            if self.used == self.nodes.len() {
                self.extend(node);
            }
            self.used += 1;
            self.used as Id - 1
        } else {
            self.take_discarded()
        };
        *self.node_mut(id) = node;
        if let Some(waiting) = self.waiting.get_mut(id as usize) {
            *waiting = 0;
        }
        id
    }

    /// The top of a discarded subtree, whose children take its place in the list.
    fn take_discarded(&mut self) -> Id {
        let (id, rest) = (self.discarded, self.node(self.discarded).next_sibling);
        *self.link_mut(id, self.children(id).last().map(|(last, _)| last)) = rest;
        self.discarded = self.node(id).first_child;
        id
    }

    #[inline(never)]
    fn extend(&mut self, node: Node) {
        self.nodes.push(node);
        let (len, widths) = (self.nodes.len(), self.widths);
        self.lines.resize(len * widths.lines, Line::ZERO);
        self.notes.resize(len * widths.notes, Note::default());
        self.waiting.resize(len * widths.waiting, 0);
        self.scores.resize(len * usize::from(self.has_scores), Scores::default());
        self.memos.resize(len * widths.memo, 0);
    }
}

/// The nodes from below the root down to a leaf.
pub(crate) struct Path<'a> {
    nodes: &'a mut [Node],
    ids: &'a [Id],
    memos: &'a mut [u64],
    words: usize,
    /// Whether the score of a solved position is of any use.
    pub(crate) wants_score: bool,
}

impl Path<'_> {
    /// The number of moves.
    #[inline(always)]
    pub(crate) const fn depth(&self) -> usize {
        self.ids.len()
    }

    /// The action of a move, counted from 0.
    #[inline(always)]
    pub(crate) fn action(&self, index: usize) -> usize {
        self.nodes[self.ids[index] as usize].action.into()
    }

    /// Whether a move has this [flag](Self::set_flag).
    #[inline(always)]
    pub(crate) fn has_flag(&self, index: usize, flag: u8) -> bool {
        self.nodes[self.ids[index] as usize].flags & flag != 0
    }

    /// Keeps a bit with a move, for the game's own use. A new node has none.
    #[inline(always)]
    pub(crate) fn set_flag(&mut self, index: usize, flag: u8) {
        self.nodes[self.ids[index] as usize].flags |= flag;
    }

    /// Words that belong to the game, in the node this many moves above the leaf. There are none if they
    /// would take a node over its budget.
    #[inline]
    pub(crate) fn memo(&mut self, age: usize) -> &mut [u64] {
        let id = self.ids[self.ids.len() - 1 - age];
        &mut self.memos[id as usize * self.words..][..self.words]
    }
}

//! The visits that a caller has asked for, for named moves of a root.
//!
//! They are made after the search's own simulations, and are counted apart from those. So asking about a
//! bad move neither gets it played nor makes it a target.

use alloc::{collections::TryReserveError, vec::Vec};

use super::tree::Node;

#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub(super) action: usize,
    /// The visits that the action is to have in all.
    pub(super) wanted: u32,
    /// Those that it has got for this reason alone.
    pub(super) given: u32,
}

#[derive(Debug, Default)]
pub(super) struct Requests(pub(super) Vec<Request>);

impl Requests {
    pub(super) fn add(&mut self, action: usize, wanted: u32) -> Result<(), TryReserveError> {
        self.0.try_reserve(1)?;
        match self.0.iter_mut().find(|request| request.action == action) {
            Some(request) => request.wanted = wanted,
            None => self.0.push(Request { action, wanted, given: 0 }),
        }
        Ok(())
    }

    /// The visits that the search itself has given to a child of the root.
    #[inline(always)]
    pub(super) fn own_visits(&self, child: &Node) -> u32 {
        let request = self.0.iter().find(|request| request.action == usize::from(child.action));
        child.visits - request.map_or(0, |request| request.given)
    }

    /// Counts visits that an action has got on request.
    pub(super) fn count(&mut self, action: usize, visits: u32) {
        let requests = self.0.iter_mut().filter(|request| request.action == action);
        requests.for_each(|request| request.given += visits);
    }
}

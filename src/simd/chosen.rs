//! The back end of the whole process, which can be forced.

use core::mem::transmute;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{AnyBackend, Token};

/// No back end has this byte.
const UNSET: u8 = u8::MAX;

static CHOSEN: AtomicU8 = AtomicU8::new(UNSET);

/// The choice, unless no call has needed one yet.
#[inline(always)]
pub(crate) fn get() -> Option<AnyBackend> {
    let byte = CHOSEN.load(Relaxed);
    // SAFETY: any other byte came from a back end, which proved that it runs here.
    (byte != UNSET).then(|| unsafe { transmute::<u8, AnyBackend>(byte) })
}

/// Chooses the fastest, unless another thread has just made a choice.
#[cold]
pub(super) fn first() -> AnyBackend {
    let fastest = AnyBackend(Token::fastest());
    _ = CHOSEN.compare_exchange(UNSET, byte_of(fastest), Relaxed, Relaxed);
    fastest
}

/// `None` goes back to the fastest.
pub(super) fn set(backend: Option<AnyBackend>) {
    CHOSEN.store(backend.map_or(UNSET, byte_of), Relaxed);
}

fn byte_of(backend: AnyBackend) -> u8 {
    // SAFETY: it is one byte, all of it the tag.
    unsafe { transmute::<AnyBackend, u8>(backend) }
}

//! Something that belongs to one of the two games.

#[derive(Clone)]
pub enum Either<Go, Othello> {
    Go(Go),
    Othello(Othello),
}

impl<Go, Othello> Either<Go, Othello> {
    pub const fn as_ref(&self) -> Either<&Go, &Othello> {
        match self {
            Self::Go(inner) => Either::Go(inner),
            Self::Othello(inner) => Either::Othello(inner),
        }
    }
}

/// Evaluates `$body` for whichever game it is, with the environment's batch if `$games` is given.
macro_rules! either {
    ($value:expr, |$inner:ident| $body:expr) => {
        match $value {
            $crate::either::Either::Go($inner) => $body,
            $crate::either::Either::Othello($inner) => $body,
        }
    };
    ($value:expr, $games:expr, |$inner:ident, $batch:ident| $body:expr) => {
        match ($value, $games) {
            ($crate::either::Either::Go($inner), Games::Go($batch)) => $body,
            ($crate::either::Either::Othello($inner), Games::Othello($batch)) => $body,
            _ => unreachable!("an environment keeps its game"),
        }
    };
}
pub(crate) use either;

//! The stored form of a replay buffer. `docs/stored-forms.md` describes it, and every release must read it.

use alloc::{format, vec::Vec};
use std::io::{self, ErrorKind, Read, Write};

use super::buffer::ReplayBuffer;
use super::entry::Entry;
use super::error::TrainError;
use super::facts::Counted;
use super::game::Game;
use super::options::Options;
use super::policies::Policies;
use crate::Symmetry;
use crate::common::memory::filled;
use crate::go::Size;
use crate::search::GameResult;

const MARK: [u8; 4] = *b"rbRB";
const VERSION: u8 = 1;

impl<G: Game> ReplayBuffer<G> {
    /// Writes its capacity, games and targets to a file or a `Vec`, one game at a time. The bytes are the same on
    /// every target and in Python, and every later release reads them.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn pack(&self, mut out: impl Write) -> io::Result<()> {
        let mut bytes = [&MARK[..], &[VERSION, G::KIND]].concat();
        bytes
            .extend([self.capacity(), self.games()].iter().flat_map(|&n| (n as u64).to_le_bytes()));
        out.write_all(&bytes)?;
        for entry in &self.entries {
            let Entry { facts, policies, .. } = &**entry;
            let game = entry.game().to_bytes();
            let (rows, moves) = policies.pack().map_err(TrainError::from).map_err(refusal)?;
            bytes.clear();
            bytes.extend(facts.id.to_le_bytes());
            bytes.push(GameResult::from_blacks(facts.outcome) as u8);
            for part in [game, pack_count(entry), rows, moves] {
                bytes.extend((part.len() as u32).to_le_bytes());
                bytes.extend(part);
            }
            out.write_all(&bytes)?;
        }
        out.flush()
    }

    /// Reads what [`pack`](Self::pack) wrote, from a file or a slice, and no further. It reads in small pieces, so
    /// give a file a `BufReader`.
    ///
    /// # Errors
    ///
    /// Those of `input`, and [`ErrorKind::InvalidData`] if the bytes are no buffer of this game, are cut off, or
    /// have an unknown version.
    pub fn unpack(mut input: impl Read) -> io::Result<Self> {
        let invalid = |message| io::Error::new(ErrorKind::InvalidData, message);
        let [mark @ .., version, kind]: [u8; 6] = take(&mut input)?;
        if mark != MARK {
            return Err(damaged("first bytes"));
        } else if version != VERSION {
            return Err(invalid(format!("the stored buffer has unknown version {version}")));
        } else if kind != G::KIND {
            return Err(invalid("the stored buffer is of the other game".into()));
        }
        let capacity = u64::from_le_bytes(take(&mut input)?);
        let mut buffer = Self::new(capacity.try_into().unwrap_or(usize::MAX));
        for _ in 0..u64::from_le_bytes(take(&mut input)?) {
            let entry = read_entry::<G>(&mut input)?;
            // With the rows that it has, so that no game is pushed out.
            let rows = buffer.len() + entry.policies.len();
            buffer.check_fits(entry.facts.size, rows).map_err(|_| damaged("size or capacity"))?;
            buffer.push(entry).map_err(refusal)?;
        }
        Ok(buffer)
    }
}

fn read_entry<G: Game>(input: &mut impl Read) -> io::Result<Entry<G>> {
    let (id, [outcome]) = (i64::from_le_bytes(take(input)?), take(input)?);
    let outcome =
        GameResult::BY_CODE.get(usize::from(outcome)).ok_or_else(|| damaged("outcome"))?;
    let game = G::from_bytes(&take_part(input)?).ok_or_else(|| damaged("game"))?;
    let counted = unpack_count::<G>(game.size(), &take_part(input)?)?;
    let (rows, moves) = (take_part(input)?, take_part(input)?);
    let policies = Policies::unpack((&rows, &moves), game.action_count(), game.move_count());
    let policies =
        policies.map_err(TrainError::from).map_err(refusal)?.ok_or_else(|| damaged("rows"))?;
    Entry::new((&game, id), outcome.for_black(), Some(counted), policies).map_err(refusal)
}

/// Nothing without a score. Otherwise the score, then with ownership a byte for each point: 1 for Black, 2 for
/// White, or 0. An estimate of dead stones may change between releases, and stored targets must not.
fn pack_count<G: Game>(entry: &Entry<G>) -> Vec<u8> {
    let (facts, counted, mut owners) = (&entry.facts, entry.counted(), [0; Size::MAX.area()]);
    let owners = counted.owned.map_or(&[][..], |owned| {
        let (view, owners) =
            (Options::<G>::new(1).view(facts.size), &mut owners[..facts.size.area()]);
        G::write_owners(view, (facts.size, Symmetry::Identity), &owned, owners);
        owners
    });
    let codes = owners.iter().map(|&sign| sign.rem_euclid(3) as u8);
    counted.score.iter().flat_map(|score| score.to_le_bytes()).chain(codes).collect()
}

fn unpack_count<G: Game>(size: Size, bytes: &[u8]) -> io::Result<Counted<G::Set>> {
    let Some((&score, owners)) = bytes.split_first_chunk() else {
        return if bytes.is_empty() { Ok(Counted::NOTHING) } else { Err(damaged("count")) };
    };
    let score = f32::from_le_bytes(score);
    let has_owners = owners.len() == size.area() && owners.iter().all(|&code| code <= 2);
    if !score.is_finite() || !has_owners && !owners.is_empty() {
        return Err(damaged("count"));
    }
    let owned_by = |code| G::set_of(size, (0..owners.len()).filter(|&at| owners[at] == code));
    Ok(Counted { score: Some(score), owned: has_owners.then(|| [1, 2].map(owned_by)) })
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    fill(input, &mut bytes).map(|()| bytes)
}

/// A length and that many bytes.
fn take_part(input: &mut impl Read) -> io::Result<Vec<u8>> {
    /// A damaged length may be huge, so the memory follows what is really there.
    const FIRST_ROOM: usize = 1 << 20;

    let len = u32::from_le_bytes(take(input)?) as usize;
    let mut bytes = filled(0, len.min(FIRST_ROOM)).map_err(TrainError::from).map_err(refusal)?;
    fill(input, &mut bytes)?;
    input.take((len - bytes.len()) as u64).read_to_end(&mut bytes)?;
    if bytes.len() == len { Ok(bytes) } else { Err(damaged("length")) }
}

fn fill(input: &mut impl Read, bytes: &mut [u8]) -> io::Result<()> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => damaged("length"),
        _ => error,
    })
}

fn damaged(part: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("the stored buffer is damaged: invalid {part}"))
}

fn refusal(error: TrainError) -> io::Error {
    let is_memory = error == TrainError::Memory;
    io::Error::new(if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::InvalidData }, error)
}

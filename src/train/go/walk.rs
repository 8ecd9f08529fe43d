//! Going through a Go record, for a sampler.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::encoded::Encoded;
use crate::go::{Count, Encoder, Game, KataGo, Margin, Outcome, Targets};
use crate::records::go::{Pairs, Record, ReplayOptions};
use crate::train::error::TrainError;
use crate::train::facts::{Counted, Facts};
use crate::train::game::{Begun, Wishes};
use crate::train::options::View;

pub(in crate::train) struct Walk {
    pub(in crate::train) pads: bool,
    pub(in crate::train) options: ReplayOptions,
    pairs: Option<Pairs>,
    katago: KataGo,
}

impl Default for Walk {
    fn default() -> Self {
        Self {
            pads: false,
            options: ReplayOptions::new(),
            pairs: None,
            katago: KataGo::with_capacity(8),
        }
    }
}

impl Walk {
    pub(super) fn begin(
        &mut self,
        record: &Record,
        (view, wishes): (View, Wishes),
        warnings: &mut Vec<String>,
    ) -> Result<Begun<Game>, TrainError> {
        let (size, network) = (record.size(), view.network);
        if size != network && !(self.pads && view.fits(size)) {
            return Err(TrainError::BoardSize { board: size, network });
        }
        let (pairs, end) = record.pairs_and_end(self.options).map_err(TrainError::Record)?;
        let (stated, rules) = (record.outcome(), pairs.game().rules());
        let targets = targets(stated, end.game(), wishes);
        // Without a stated result the score is that of the count, which need not be made again.
        let counted = || targets.score.map(Outcome::of_lead).or_else(|| end.game().outcome());
        let outcome = stated.or_else(counted).filter(|&outcome| outcome != Outcome::Void);
        let is_counted = stated.is_none() && outcome.is_some()
            || wishes.scores
                && targets.score.is_some()
                && stated.and_then(Outcome::margin).is_none();
        if is_counted && pairs.game().has_assumed_rules() {
            warnings.push(Count::ASSUMED_RULES.into());
        }
        warnings.extend(record.warnings().iter().map(ToString::to_string));
        warnings.extend(record.rules_warning().filter(|_| pairs.game().has_assumed_rules()));
        let moves = if rules.encore() {
            // A pass for ko is written as a pass. Only playing it tells the point that is its action.
            pairs.clone().map(|pair| pair.played()).collect()
        } else {
            record.moves().collect()
        };
        self.pairs = Some(pairs);
        let facts =
            Facts { id: 0, size, moves, outcome: outcome.map(Outcome::sign), komi: rules.komi() };
        Ok((
            facts,
            Counted { score: targets.score, owned: targets.ownership.filter(|_| wishes.ownership) },
        ))
    }

    pub(super) fn step(&mut self, view: View, out: &mut Encoded, warnings: &mut Vec<String>) {
        let next = self.pairs.as_mut().and_then(|pairs| Some((pairs.next()?, pairs.game())));
        let (pair, game) = next.unwrap_or_else(|| unreachable!("each move has a pair"));
        let (size, (player, mv)) = (pair.position().size(), pair.played());
        match view.encoder {
            Encoder::KataGo => out.set_katago(size, &self.katago.encode(game)),
            encoder => out.set_recent(game.positions(), game.legal_moves(), encoder),
        }
        if !out.allow(mv) {
            let (number, name) = (pair.move_number(), size.name(mv));
            warnings.push(format!("move {number}, {player} {name}: the rules forbid it"));
        }
    }
}

/// Those that are wished for, or cost nothing.
fn targets(stated: Option<Outcome>, end: &Game, wishes: Wishes) -> Targets {
    match stated {
        // A win's margin needs no last board, whose dead stones cost more than the game's samples.
        Some(win @ Outcome::Win(_, Margin::Points(_))) if !wishes.ownership => {
            Targets { score: win.lead(), ownership: None }
        }
        _ if wishes.ownership || wishes.scores => end.targets(),
        _ => Targets::default(),
    }
}

//! A position of Go as a network sees it, and its arrays.

use alloc::vec::Vec;

use crate::go::{Encoder, KataGoInput, Layout, Move, PointSet, Position, Sample, Size};
use crate::train::options::View;
use crate::{AnyBackend, Outputs, Symmetry};

/// An encoder fills only the planes and features that it has. The sets are turned only when they are written.
pub(in crate::train) struct Encoded {
    planes: [PointSet; Encoder::KataGo.planes()],
    features: [f32; Encoder::KataGo.features()],
    legal: PointSet,
    size: Size,
}

impl Default for Encoded {
    fn default() -> Self {
        let (planes, features, legal) = Default::default();
        Self { planes, features, legal, size: Size::S19 }
    }
}

impl Encoded {
    pub(super) fn set_katago(&mut self, size: Size, input: &KataGoInput) {
        self.planes.copy_from_slice(input.sample().sets());
        self.features.copy_from_slice(input.features());
        (self.legal, self.size) = (input.legal_moves(), size);
    }

    /// For the encoders that show only the latest positions.
    pub(super) fn set_recent(&mut self, positions: &[Position], legal: PointSet, encoder: Encoder) {
        const HAS_A_POSITION: &str = "a game has positions, all of one size";
        let planes = &mut self.planes[..encoder.planes()];
        match encoder {
            Encoder::AlphaGoZero => {
                planes
                    .copy_from_slice(Sample::alphago_zero(positions).expect(HAS_A_POSITION).sets());
            }
            _ => {
                planes.copy_from_slice(Sample::leela_zero(positions).expect(HAS_A_POSITION).sets())
            }
        }
        (self.legal, self.size) = (legal, positions[0].size());
    }

    /// Marks the move that was played as legal, and says whether it was already.
    pub(super) fn allow(&mut self, mv: Move) -> bool {
        let was_legal = mv.point().is_none_or(|point| self.legal.contains(point));
        self.legal.extend(mv.point());
        was_legal
    }

    /// The buffers have a row for each position, and every board fits the network.
    pub(super) fn write(view: View, positions: &[(&Self, Symmetry)], mut outputs: Outputs<'_>) {
        let (b, layout) = (AnyBackend::detect(), Layout::new(view.network, view.channels));
        let planes = outputs.planes.map(|out| {
            let (mut samples, planes) =
                (Vec::with_capacity(positions.len()), view.encoder.planes());
            for &(one, symmetry) in positions {
                samples.push(Sample::new(one.size, &one.planes[..planes]).under(symmetry));
            }
            layout.write_cells(b, &samples, out)
        });
        let legal = outputs.legal.as_mut().map(|out| {
            positions.iter().try_for_each(|&(one, symmetry)| {
                let row = out.take(view.network.area() + 1);
                layout.write_legal_cells(b, (one.size, symmetry), &one.legal, row)
            })
        });
        debug_assert!([planes, legal].into_iter().flatten().all(|written| written.is_ok()));
        if let Some(out) = &mut outputs.features {
            positions
                .iter()
                .for_each(|(one, _)| out.push(&one.features[..view.encoder.features()]));
        }
    }
}

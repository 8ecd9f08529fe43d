//! From rows of logits to rows of priors.

use numpy::PyUntypedArray;
use pyo3::prelude::*;
use rowbits::go::{self, PointSet, Size};
use rowbits::othello::{self, SquareSet};
use rowbits::{Channels, Logit, Symmetry};

use super::answers::{Logits, with_logits};
use crate::arguments::{Object, check_shape, integers, value_error, within};
use crate::arrays::{Writable, in_place};
use crate::go::read_size;

#[derive(Clone, Copy)]
enum Kernel {
    /// Without a size of its own, the network's board is the real one as the symmetry leaves it.
    Go {
        board: Size,
        network: Option<Size>,
    },
    Othello,
}

/// `masks` are bytes, and `symmetries` has one for each row.
#[pyfunction]
pub fn go_priors<'py>(
    logits: &Object<'py>,
    masks: &Object<'py>,
    symmetries: &Object<'py>,
    size: &Object<'py>,
    network_size: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let (board, network) = (read_size(size)?, network_size.map(read_size).transpose()?);
    let actions = [network.unwrap_or(board), board].map(|size| size.area() + 1);
    Kernel::Go { board, network }.run(logits, masks, symmetries, actions)
}

#[pyfunction]
pub fn othello_priors<'py>(
    logits: &Object<'py>,
    masks: &Object<'py>,
    symmetries: &Object<'py>,
) -> PyResult<Object<'py>> {
    Kernel::Othello.run(logits, masks, symmetries, [65; 2])
}

impl Kernel {
    /// The network has `width` actions, and the board `actions`.
    fn run<'py>(
        self,
        logits: &Object<'py>,
        masks: &Object<'py>,
        symmetries: &Object<'py>,
        [width, actions]: [usize; 2],
    ) -> PyResult<Object<'py>> {
        let (py, symmetries) = (logits.py(), integers("symmetry", symmetries)?);
        let shape @ [rows, _] = [symmetries.len(), actions];
        check_shape("action_mask", masks.cast::<PyUntypedArray>()?, &shape)?;
        let (logits, masks) = (Logits::read(logits, [rows, width])?, in_place::<u8>(masks)?);
        let mut priors = Writable::zeros(py, &shape)?;
        let (masks, out) = (masks.as_slice().map_err(value_error)?, priors.slice()?);
        with_logits!(&logits, |logits| py.detach(|| {
            let inputs = logits.chunks(width).zip(masks.chunks(actions));
            for (row, ((logits, mask), out)) in inputs.zip(out.chunks_mut(actions)).enumerate() {
                let symmetry = Symmetry::ALL[within("symmetry", symmetries[row], 0..=7)?];
                self.row(logits, mask, symmetry, out)
                    .map_err(|error| value_error(format!("row {row}: {error}")))?;
            }
            PyResult::Ok(())
        }))?;
        Ok(priors.object())
    }

    fn row<L: Logit>(
        self,
        logits: &[L],
        mask: &[u8],
        symmetry: Symmetry,
        out: &mut [f32],
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (cells, may_pass) = (&mask[..mask.len() - 1], mask[mask.len() - 1] != 0);
        match self {
            Self::Go { .. } if !may_pass => {
                Err("the pass is always legal: to rule it out, make its logit -inf".into())
            }
            Self::Go { board, network } => {
                let legal = PointSet::from_cells(board, cells, |&cell| cell != 0)?;
                let network = network.unwrap_or(board.transformed(symmetry));
                let layout = go::Layout::new(network, Channels::First);
                Ok(layout.priors(board, symmetry, &legal, logits, out)?)
            }
            Self::Othello => {
                let bits = cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell != 0));
                if may_pass != (bits == 0) {
                    return Err("the pass must be legal exactly when no square is".into());
                }
                let layout = othello::Layout::new(Channels::First);
                Ok(layout.priors(symmetry, SquareSet::from(bits), logits, out)?)
            }
        }
    }
}

//! Which weights a symmetric evaluation keeps equal.

use alloc::vec::Vec;

use super::Patterns;
use crate::Symmetry;
use crate::othello::Square;

impl Patterns {
    /// For each weight, the place of its mirror image: the weight that its list reads when the board is turned or
    /// flipped so that the list covers the same squares, such as a row read backwards.
    ///
    /// A weight without another image has its own place, and one with several has the lowest of them. So
    /// `place.min(mirrors[place])` is the same for all images: train that weight, and copy it to the others. With
    /// [`Images::All`](super::Images::All), all eight images of a board then get the same value.
    ///
    /// ```
    /// use rowbits::othello::{Images, Patterns, Square};
    ///
    /// let corners: [Square; 2] = ["a1".parse()?, "h1".parse()?];
    /// let mirrors = Patterns::new([(corners, Images::All)])?.mirrors();
    /// // Index 1 is an own disc on a1, and index 3 is one on h1.
    /// assert_eq!(mirrors, [0, 3, 6, 1, 4, 7, 2, 5, 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn mirrors(&self) -> Vec<u32> {
        let mut mirrors = Vec::with_capacity(self.weight_count());
        for (list, &offset) in self.lists().zip(self.offsets()) {
            // The further images of a list share its table.
            if offset as usize != mirrors.len() {
                continue;
            }
            let images: Vec<_> =
                Symmetry::ALL.into_iter().filter_map(|by| moved_digits(list, by)).collect();
            mirrors.extend((0..3u32.pow(list.len() as u32)).map(|index| {
                let others = images.iter().map(|values| with_digit_values(index, values));
                offset + others.filter(|&other| other != index).min().unwrap_or(index)
            }));
        }
        mirrors
    }
}

/// The digit value of each square's image, if all of those are in the list.
fn moved_digits(list: &[Square], symmetry: Symmetry) -> Option<Vec<u32>> {
    let digit = |image: Square| list.iter().position(|&square| square == image);
    list.iter().map(|square| Some(3u32.pow(digit(square.transformed(symmetry))? as u32))).collect()
}

fn with_digit_values(mut index: u32, values: &[u32]) -> u32 {
    let mut sum = 0;
    for value in values {
        (sum, index) = (sum + index % 3 * value, index / 3);
    }
    sum
}

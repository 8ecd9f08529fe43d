//! Text that does not name its encoding.

use alloc::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Text beyond this does not improve a guess.
pub(super) const SAMPLE_LIMIT: usize = 16 << 10;

/// The likely encoding of text that is not UTF-8.
pub(super) fn guess(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&sample[..sample.len().min(SAMPLE_LIMIT)], sample.len() <= SAMPLE_LIMIT);
    detector.guess(None, Utf8Detection::Deny)
}

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| guess(bytes).decode_without_bom_handling(bytes).0, Cow::from)
}

//! Short names that honour a format's width, without allocating.

use core::fmt::{self, Write};

#[derive(Default)]
struct Short {
    bytes: [u8; 16],
    len: usize,
}

impl Write for Short {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.len..self.len + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }
}

/// [`fmt::Formatter::pad`] for up to 16 bytes of formatted text.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, name: fmt::Arguments<'_>) -> fmt::Result {
    let mut short = Short::default();
    short.write_fmt(name)?;
    f.pad(str::from_utf8(&short.bytes[..short.len]).map_err(|_| fmt::Error)?)
}

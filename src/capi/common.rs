//! What both games share: back ends, colours, symmetries and buffer formats.

use core::ffi::{c_char, c_void};

use super::pointers::{Span, text, write_only};
use super::status::{Checked, ROWBITS_ERROR_ARGUMENT, Refusal, rowbits_status};
use crate::simd::{Cells, Sealed};
use crate::{AnyBackend, Bf16, Channels, Color, F16, Symmetry};

/// What a point or square holds. Where a player is meant, only black and white are allowed.
pub type rowbits_color = i32;
pub const ROWBITS_EMPTY: rowbits_color = 0;
pub const ROWBITS_BLACK: rowbits_color = 1;
pub const ROWBITS_WHITE: rowbits_color = 2;

/// The move that passes, in either game.
pub const ROWBITS_PASS: i32 = -1;
/// Stands where there is no point, as for the ko of most positions.
pub const ROWBITS_NONE: i32 = -2;

/// 0 to 7: a sum of these steps, taken in this order. Transposing swaps width and height.
pub type rowbits_symmetry = i32;
pub const ROWBITS_TRANSPOSE: rowbits_symmetry = 4;
pub const ROWBITS_MIRROR_X: rowbits_symmetry = 1;
pub const ROWBITS_MIRROR_Y: rowbits_symmetry = 2;

/// A network buffer's element type, plus ROWBITS_CHANNELS_LAST if planes vary fastest.
pub type rowbits_format = i32;
/// A `float` of 0 or 1.
pub const ROWBITS_F32: rowbits_format = 0;
/// A `uint8_t` of 0 or 1, which also serves for `int8_t` and `bool`.
pub const ROWBITS_U8: rowbits_format = 1;
/// Eight elements a byte, lowest bit first. Each sample starts on a byte.
pub const ROWBITS_BITS: rowbits_format = 2;
/// A `uint16_t` with the bits of an IEEE 754 half-precision 0 or 1.
pub const ROWBITS_F16: rowbits_format = 8;
/// A `uint16_t` with the bits of a bfloat16 0 or 1.
pub const ROWBITS_BF16: rowbits_format = 9;
pub const ROWBITS_CHANNELS_LAST: rowbits_format = 16;

pub const ROWBITS_VERSION_MAJOR: u32 = 0;
pub const ROWBITS_VERSION_MINOR: u32 = 2;
pub const ROWBITS_VERSION_PATCH: u32 = 0;
/// The header's version as one number, to compare with `rowbits_version_number`.
pub const ROWBITS_VERSION_NUMBER: u32 =
    ROWBITS_VERSION_MAJOR * 1_000_000 + ROWBITS_VERSION_MINOR * 1000 + ROWBITS_VERSION_PATCH;

#[inline(always)]
pub(crate) fn backend() -> AnyBackend {
    AnyBackend::detect()
}

/// The ROWBITS_VERSION_NUMBER that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_version_number() -> u32 {
    ROWBITS_VERSION_NUMBER
}

/// The library's version, as static text.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The back end in use, as static text: "scalar", "portable", "avx2", "avx512" or "neon".
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_backend() -> *const c_char {
    backend().token().kind().name_with_nul().as_ptr().cast()
}

/// Makes the whole process use the named back end, or the detected one for "auto". Results are the
/// same on all of them, so it is safe to call at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_force_backend(name: *const c_char) -> rowbits_status {
    call!({
        let name = Some(unsafe { text(name) }?).filter(|&name| !name.eq_ignore_ascii_case("auto"));
        AnyBackend::force(name.map(str::parse).transpose()?);
    })
}

/// The option with this number.
#[inline(always)]
pub(crate) fn choice<T: Copy>(options: &[T], number: i32) -> Checked<T> {
    options.get(number as usize).copied().ok_or(Refusal(ROWBITS_ERROR_ARGUMENT))
}

#[inline(always)]
pub(crate) fn player(color: rowbits_color) -> Checked<Color> {
    choice(&Color::ALL, color.wrapping_sub(ROWBITS_BLACK))
}

pub(crate) const fn color_code(color: Color) -> rowbits_color {
    ROWBITS_BLACK + color as rowbits_color
}

pub(crate) fn to_symmetry(number: rowbits_symmetry) -> Checked<Symmetry> {
    choice(&Symmetry::ALL, number)
}

/// The channel order of a format without an element type.
pub(crate) const fn to_channels(order: rowbits_format) -> Checked<Channels> {
    match order {
        0 => Ok(Channels::First),
        ROWBITS_CHANNELS_LAST => Ok(Channels::Last),
        _ => Err(Refusal(ROWBITS_ERROR_ARGUMENT)),
    }
}

/// The addresses that a [`buffer`] would cover.
pub(crate) fn buffer_span(format: rowbits_format, out: *mut c_void, len: usize) -> Checked<Span> {
    match format & !ROWBITS_CHANNELS_LAST {
        ROWBITS_F32 => Ok(Span::of(out.cast::<f32>(), len)),
        ROWBITS_U8 | ROWBITS_BITS => Ok(Span::of(out.cast::<u8>(), len)),
        ROWBITS_F16 | ROWBITS_BF16 => Ok(Span::of(out.cast::<u16>(), len)),
        _ => Err(Refusal(ROWBITS_ERROR_ARGUMENT)),
    }
}

/// A caller's buffer, with the order and the element type that its format names.
///
/// # Safety
///
/// As for [`write_only`].
pub(crate) unsafe fn buffer<'a>(
    format: rowbits_format,
    out: *mut c_void,
    len: usize,
) -> Checked<(Channels, Cells<'a>)> {
    // SAFETY: passed on to the caller.
    let cells = unsafe {
        match format & !ROWBITS_CHANNELS_LAST {
            ROWBITS_F32 => Cells::floats(write_only(out.cast(), len)?),
            ROWBITS_U8 => Cells::bytes(write_only(out.cast(), len)?),
            ROWBITS_BITS => Cells::bits(write_only(out.cast(), len)?),
            ROWBITS_F16 => Cells::halves(write_only(out.cast(), len)?, F16::ONE.0),
            ROWBITS_BF16 => Cells::halves(write_only(out.cast(), len)?, Bf16::ONE.0),
            _ => return Err(Refusal(ROWBITS_ERROR_ARGUMENT)),
        }
    };
    Ok((to_channels(format & ROWBITS_CHANNELS_LAST)?, cells))
}

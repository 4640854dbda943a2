//! The ANSI code page, as `Chr` and `Asc` see it.

pub use encoding_rs::Encoding;
use encoding_rs::{DecoderResult, EncoderResult, WINDOWS_1252};

/// The code page that numbers characters. Unicode has no ANSI numbers, so Windows-1252 stands in for it.
fn numbering(page: &'static Encoding) -> &'static Encoding {
    if page.output_encoding() == encoding_rs::UTF_8 { WINDOWS_1252 } else { page }
}

/// Whether some characters take two bytes.
pub fn is_double_byte(page: &'static Encoding) -> bool {
    !numbering(page).is_single_byte()
}

/// The character with this number: one byte, or a lead byte and a trail byte.
pub fn decode(page: &'static Encoding, code: u16) -> Option<u16> {
    if code < 0x80 {
        return Some(code);
    }
    let (bytes, mut units) = (code.to_be_bytes(), [0; 4]);
    let mut decoder = numbering(page).new_decoder_without_bom_handling();
    match decoder.decode_to_utf16_without_replacement(&bytes[usize::from(code < 256)..], &mut units, true) {
        (DecoderResult::InputEmpty, _, 1..) => Some(units[0]),
        _ => None,
    }
}

/// The number of this character, or that of `?` if the code page lacks it.
pub fn encode(page: &'static Encoding, unit: u16) -> u16 {
    if unit < 0x80 {
        return unit;
    }
    // A host reads a byte that is invalid in the code page as one of these lone surrogates.
    if (0xDC80..=0xDCFF).contains(&unit) {
        return unit & 0xFF;
    }
    let mut bytes = [0; 8];
    match numbering(page).new_encoder().encode_from_utf16_without_replacement(&[unit], &mut bytes, true) {
        (EncoderResult::InputEmpty, _, 1) => bytes[0].into(),
        (EncoderResult::InputEmpty, _, 2) => u16::from_be_bytes([bytes[0], bytes[1]]),
        _ => b'?'.into(),
    }
}

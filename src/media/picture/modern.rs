//! Decodes PNG, JPEG, GIF and BMP pictures.

use crate::diagnostic::{Message, tr};
use crate::media::FormatError;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;

/// The limit allows for a camera's photograph. Without it, a small file could claim a size that
/// fills memory.
const MAX_PIXELS: u64 = 64 << 20;
const MAX_SIDE: u32 = 16_384;

/// Whether the bytes are in a modern format. A CPC screen may start with a short signature by
/// chance, so those formats must have a valid header too.
pub fn is_modern(bytes: &[u8]) -> bool {
    use ImageFormat::{Avif, Gif, Png, Tiff, WebP};
    image::guess_format(bytes).is_ok_and(|format| {
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        matches!(format, Png | Gif | WebP | Tiff | Avif) || reader.into_dimensions().is_ok()
    })
}

/// Decodes a picture, and applies its orientation tag. An animation gives its first frame.
pub fn read(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, FormatError> {
    let name = format!("{format:?}").to_uppercase();
    if !format.reading_enabled() {
        return Err(FormatError::new(tr!(
            "{name} pictures are not read: save this one as a PNG",
            "les images {name} ne sont pas lues : enregistrez celle-ci en PNG"
        )));
    }
    let damaged = |cause: Message| {
        FormatError::new(tr!(
            "this {name} picture cannot be read: {cause}",
            "cette image {name} est illisible : {cause}"; cause
        ))
    };
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(damaged(tr!("it is cut short", "elle est tronquée")));
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader
        .into_decoder()
        .map_err(|cause| damaged(tr!("{cause}")))?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height)))
        || width.max(height) > MAX_SIDE
    {
        let limit = MAX_PIXELS >> 20;
        return Err(damaged(tr!(
            "it is {width}×{height}, and a picture has from 1 pixel to \
             {limit} megapixels, and at most {MAX_SIDE} a side",
            "elle fait {width}×{height}, et une image a de 1 pixel à {limit} \
             mégapixels, et au plus {MAX_SIDE} pixels de côté"
        )));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(|cause| damaged(tr!("{cause}")))?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// Whether a JPEG file has its end mark. The decoder would silently fill a truncated picture with
/// grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // Segments are skipped by their length, since a thumbnail in one has an end mark of its own.
    let mut rest = &bytes[2..];
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xFF {
            1
        } else {
            2 + usize::from(u16::from_be_bytes([high, low]))
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

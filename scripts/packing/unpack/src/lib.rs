//! Decodes LZMA for `web/program.js`, which gives the bytes and takes the result piece by piece.

use std::io::{self, BufReader, BufWriter, Read, Write};

const PIECE_BYTES: usize = 1 << 20;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Fills no more than the room, and gives the number of bytes, which is 0 at the end.
    fn give(start: *mut u8, room: usize) -> usize;
    fn take(start: *const u8, bytes: usize);
}

struct Page;

impl Read for Page {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the page writes only within the slice.
        Ok(unsafe { give(into.as_mut_ptr(), into.len()) })
    }
}

impl Write for Page {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the page only reads the slice.
        unsafe { take(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives whether the bytes were sound.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> bool {
    let packed = BufReader::with_capacity(PIECE_BYTES, Page);
    let mut unpacked = BufWriter::with_capacity(PIECE_BYTES, Page);
    lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None)
        .and_then(|mut reader| io::copy(&mut reader, &mut unpacked))
        .is_ok()
}

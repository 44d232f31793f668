//! JSON text built in JavaScript's memory, a piece at a time. A report on 100,000 files would otherwise take
//! 60 MB of wasm memory, which is never given back.

use std::io::{self, Write};

use js_sys::JsString;
use serde::Serialize;
use wasm_bindgen::JsValue;

const PIECE_BYTES: usize = 256 << 10;

struct Pieces {
    text: JsString,
    piece: Vec<u8>,
}

pub fn to_json(value: &impl Serialize) -> Result<JsString, JsValue> {
    let mut pieces = Pieces { text: "".into(), piece: Vec::with_capacity(PIECE_BYTES) };
    serde_json::to_writer(&mut pieces, value).map_err(|error| error.to_string())?;
    pieces.flush().map_err(|_| "The report is not UTF-8.")?;
    Ok(pieces.text)
}

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    /// `serde_json` never splits a character between two writes, so each piece is whole text.
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.piece.len() + bytes.len() > PIECE_BYTES {
            self.flush()?;
        }
        match bytes {
            // Most writes are one mark, and a copy of any length costs more than this.
            [byte] => self.piece.push(*byte),
            _ => self.piece.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let piece = str::from_utf8(&self.piece).map_err(|_| io::ErrorKind::InvalidData)?;
        self.text = self.text.concat(&piece.into());
        self.piece.clear();
        Ok(())
    }
}

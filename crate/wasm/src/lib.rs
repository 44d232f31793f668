//! The JavaScript boundary. It converts values and decides nothing.
//!
//! Reports cross as JSON text, which a worker hands to its page far faster than a tree of objects.

#![cfg(target_arch = "wasm32")]

mod check;
mod json;

use std::rc::Rc;

use js_sys::JsString;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use self::json::to_json;
use parqcheck::build::require_full;
use parqcheck::error::{Code, Error};
use parqcheck::read::probe::TAIL_BYTES;
use parqcheck::report::{self, JudgeOptions, Report, downloads, render};
use parqcheck::side::{self, After, Part, Request, RequestId};

/// Smaller and faster than the standard library's.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Reads one side. Offsets and sizes are `f64`, as in JavaScript: 32 bits fail at 4 GiB.
#[wasm_bindgen]
pub struct Queue {
    inner: side::Queue,
    /// Of the listings that were asked for.
    prefixes: Vec<(RequestId, String)>,
    /// Where the host puts each piece. Most of a tail is no footer, and is then never copied.
    room: Vec<u8>,
}

#[expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "sizes stay below 2^53"
)]
#[wasm_bindgen]
impl Queue {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, given: JsValue, options: JsValue) -> Result<Self, JsValue> {
        Ok(Self {
            inner: side::Queue::new(name, from_js(given)?, from_js(options)?),
            prefixes: Vec::new(),
            room: Vec::new(),
        })
    }

    /// Five numbers for each: its id; 0 to list, 1 for a tail, 2 for a range or 3 for a whole file; the file; the
    /// start; the length.
    pub fn requests(&mut self, most: usize) -> Vec<f64> {
        let mut numbers = Vec::new();
        for (id, request) in self.inner.requests(most) {
            let [kind, file, start, length] = match request {
                Request::List { prefix } => {
                    self.prefixes.push((id, prefix));
                    [0; 4]
                }
                Request::Read { file, part: Part::Tail(length) } => [1, file as u64, 0, length],
                Request::Read { file, part: Part::Range(range) } => {
                    [2, file as u64, range.start, range.end - range.start]
                }
                Request::Read { file, part: Part::Whole } => [3, file as u64, 0, 0],
            };
            numbers.extend([id.into(), kind, file, start, length].map(|number| number as f64));
        }
        numbers
    }

    pub fn prefix(&self, id: u32) -> Option<String> {
        self.prefixes.iter().find(|(own, _)| *own == id).map(|(_, prefix)| prefix.clone())
    }

    /// `paths` are joined by NUL, which none can hold.
    pub fn listed(&mut self, id: u32, paths: &str) {
        self.inner.listed(id, paths.split_terminator('\0').map(String::from).collect());
    }

    /// The address at which to put a piece of up to `length` bytes.
    pub fn room(&mut self, length: usize) -> *mut u8 {
        if self.room.len() < length {
            self.room = vec![0; length.next_power_of_two()];
        }
        self.room.as_mut_ptr()
    }

    /// Takes the piece of `length` bytes that is in the room. Returns 0 if the file is done with, 1 for the next
    /// piece, and 2 if another request for the file follows.
    pub fn answer(&mut self, id: u32, size: f64, length: usize) -> u8 {
        match self.inner.answer(id, size as u64, &self.room[..length]) {
            After::FileIsDone => 0,
            After::NextPiece => 1,
            After::NextRequest => 2,
        }
    }

    /// Without a `code`, the error's is `unreadable`.
    pub fn unreadable(&mut self, id: u32, message: String, code: JsValue) {
        self.inner.fail(id, Error::new(from_js(code).unwrap_or(Code::Unreadable), message));
    }

    /// Fails a request for a file that made an earlier instance trap.
    pub fn trapped(&mut self, id: u32) {
        self.inner.fail(id, internal_error());
    }

    /// The files that are done with, then all that are known to be wanted.
    pub fn progress(&self) -> Vec<usize> {
        <[usize; 2]>::from(self.inner.progress()).into()
    }

    pub fn finish(self) -> Side {
        Side(self.inner.finish().into())
    }

    /// Stands for a side that made an earlier instance trap, with no one file to blame.
    #[wasm_bindgen(js_name = trappedSide)]
    pub fn trapped_side(name: String) -> Side {
        Side::failed(name, internal_error())
    }

    /// Stands for the sides of a command line that was not understood.
    #[wasm_bindgen(js_name = misusedSide)]
    pub fn misused_side(message: String) -> Side {
        Side::failed(String::new(), Error::new(Code::Usage, message))
    }
}

#[wasm_bindgen]
pub struct Side(Rc<side::Side>);

#[wasm_bindgen]
impl Side {
    fn failed(name: String, error: Error) -> Self {
        let paths = vec![name.clone()];
        let mut intake = side::Intake::new(name, side::Given::File, paths, side::ReadOptions::default());
        intake.fail(0, error);
        Self(intake.finish().into())
    }

    /// The report on this side alone, as JSON or in `format`.
    pub fn inspect(&self, options: JsValue, format: JsValue) -> Result<JsString, JsValue> {
        write(&Report::new(&self.0, None, &from_js(options)?), format)
    }

    pub fn contract(&self, options: JsValue) -> Result<Option<String>, JsValue> {
        require_full();
        let options: JudgeOptions = from_js(options)?;
        Ok(options
            .policy(&[&self.0])
            .ok()
            .and_then(|policy| downloads::contract_in_mode(&self.0, &policy, options.mode)))
    }

    #[wasm_bindgen(js_name = compareGroups)]
    pub fn compare_groups(&self, before: usize, after: usize, options: JsValue) -> Result<JsString, JsValue> {
        require_full();
        let policy = from_js::<JudgeOptions>(options)?.policy(&[&self.0]).unwrap_or_default();
        to_json(&report::compare_groups(&self.0, [before, after], &policy).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = compareVersions)]
    pub fn compare_versions(
        &self,
        before: JsValue,
        after: JsValue,
        options: JsValue,
    ) -> Result<JsString, JsValue> {
        let policy = from_js::<JudgeOptions>(options)?.policy(&[&self.0]).unwrap_or_default();
        to_json(&report::compare_versions(&self.0, [from_js(before)?, from_js(after)?], &policy))
    }

    /// Up to `most` of its report's `fileDetails`, from position `from`.
    #[wasm_bindgen(js_name = fileDetails)]
    pub fn file_details(&self, from: usize, most: usize) -> Result<JsString, JsValue> {
        require_full();
        to_json(
            &self.0.dataset().map(|dataset| report::file_details(dataset, from, most)).unwrap_or_default(),
        )
    }

    /// As `file_details`.
    pub fn partitions(&self, from: usize, most: usize) -> Result<JsString, JsValue> {
        require_full();
        to_json(&self.0.dataset().map(|dataset| report::partitions(dataset, from, most)).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = nullRates)]
    pub fn null_rates(&self, node: usize) -> Result<JsString, JsValue> {
        require_full();
        to_json(&self.0.dataset().map(|dataset| report::null_rates(dataset, node)))
    }

    #[wasm_bindgen(js_name = nullSeries)]
    pub fn null_series(&self, node: usize) -> Result<JsString, JsValue> {
        let dataset = self.0.dataset();
        to_json(&dataset.and_then(|dataset| {
            Some(parqcheck::timeline::null_series(dataset, dataset.axis.as_ref()?, node))
        }))
    }
}

/// The length of a file's first read, for a host that learns the size only by reading.
#[wasm_bindgen(js_name = tailBytes)]
pub fn tail_bytes() -> u32 {
    TAIL_BYTES.try_into().unwrap_or(u32::MAX)
}

/// A panic and a failed allocation are the same trap, so the message cannot tell which it was.
fn internal_error() -> Error {
    Error::new(
        Code::InternalError,
        "parqcheck ran out of memory or met a fault of its own, which says nothing against the data. Check fewer \
         files at once; if it happens again, report it as a bug.",
    )
}

fn write(report: &Report, format: JsValue) -> Result<JsString, JsValue> {
    from_js::<Option<render::Format>>(format)?
        .map_or_else(|| to_json(report), |format| Ok(render::render(report, format).into()))
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| js_sys::TypeError::new(&format!("Bad option. {error}")).into())
}

//! The sides of one run, each whole or split into members.

use std::collections::HashSet;
use std::rc::Rc;

use js_sys::JsString;
use parqcheck::build::require_full;
use parqcheck::many::{self, Run, Split};
use parqcheck::report::{JudgeOptions, Report, render};
use parqcheck::side;
use wasm_bindgen::prelude::*;

use crate::json::to_json;
use crate::{Side, from_js, write};

#[wasm_bindgen]
#[derive(Default)]
pub struct Check {
    given: Vec<Given>,
    passed: Option<bool>,
}

struct Given {
    is_split: bool,
    manifests: Vec<String>,
    /// A folder's members by name, or one side without a name.
    sides: Vec<(Option<String>, Rc<side::Side>)>,
}

#[wasm_bindgen]
impl Check {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// First the source, then any target. `manifests` lie beside its members, and are joined by NUL.
    #[wasm_bindgen(js_name = beginSide)]
    pub fn begin_side(&mut self, is_split: bool, manifests: &str) {
        let manifests = manifests.split_terminator('\0').map(String::from).collect();
        self.given.push(Given { is_split, manifests, sides: Vec::new() });
    }

    pub fn add(&mut self, name: Option<String>, side: &Side) {
        if let Some(given) = self.given.last_mut() {
            given.sides.push((name, side.0.clone()));
        }
    }

    /// All the queries to read the sides with, as JSON, if one of them was not.
    #[wasm_bindgen(js_name = missingQueries)]
    pub fn missing_queries(&self, options: JsValue) -> Result<Option<JsString>, JsValue> {
        let sides: Vec<&side::Side> =
            self.given.iter().flat_map(|given| &given.sides).map(|(_, side)| &**side).collect();
        let queries = from_js::<JudgeOptions>(options)?.queries(&sides);
        let is_missing = queries.iter().any(|query| sides.iter().any(|side| side.lacks_scan(query)));
        is_missing.then(|| to_json(&queries)).transpose()
    }

    /// The members that are to be split in their turn, by their positions among all the sides that were added.
    pub fn nested(&self, options: JsValue) -> Result<Vec<usize>, JsValue> {
        require_full();
        let (options, splits) = (from_js(options)?, self.given.iter().map(Given::split).collect::<Vec<_>>());
        let nested: HashSet<*const side::Side> =
            run(&splits, &options)?.nested().into_iter().map(std::ptr::from_ref).collect();
        let sides = self.given.iter().flat_map(|given| &given.sides).enumerate();
        Ok(sides.filter(|(_, (_, side))| nested.contains(&Rc::as_ptr(side))).map(|(at, _)| at).collect())
    }

    /// As JSON, or in `format`. With a split side it is the report on many checks, or on the one that `member` names.
    /// With `most`, the report on one check lists no more files or partitions than that; a `Side` has the others.
    pub fn report(
        &mut self,
        options: JsValue,
        format: JsValue,
        member: Option<String>,
        most: Option<usize>,
    ) -> Result<JsString, JsValue> {
        let (options, splits) = (from_js(options)?, self.given.iter().map(Given::split).collect::<Vec<_>>());
        let is_one = splits.iter().all(|split| matches!(split, Split::Whole(_)));
        let options = JudgeOptions { most_listed: most.filter(|_| is_one), ..options };
        let one = match &splits[..] {
            [Split::Whole(source)] => Report::new(source, None, &options),
            [Split::Whole(source), Split::Whole(target)] => Report::new(source, Some(target), &options),
            _ => {
                let mut run = run(&splits, &options)?;
                run.unused_manifests
                    .extend(self.given.iter().take(1).flat_map(|source| source.manifests.clone()));
                let Some(pair) = member.and_then(|name| run.pairs.iter().find(|pair| pair.name == name))
                else {
                    let many = run.report();
                    self.passed = many.verdict.map(|_| many.gate.passed);
                    return from_js::<Option<render::Format>>(format)?.map_or_else(
                        || to_json(&many),
                        |format| Ok(render::render_many(&many, format).into()),
                    );
                };
                run.check(*pair)
            }
        };
        self.passed = one.verdict.map(|_| one.gate.passed);
        write(&one, format)
    }

    /// Whether the last report passed its gate. `undefined` if it had no verdict.
    pub fn passed(&self) -> Option<bool> {
        self.passed
    }
}

fn run<'a, 'o>(splits: &[Split<'a>], options: &'o JudgeOptions) -> Result<Run<'a, 'o>, JsValue> {
    require_full();
    Ok(Run::new(splits.first().ok_or("A check needs a side.")?, splits.get(1), options))
}

impl Given {
    fn split(&self) -> Split<'_> {
        match &self.sides[..] {
            [(None, side)] if self.is_split => Split::of_one(side),
            [(None, side)] => Split::Whole(side),
            members => Split::Each(
                members.iter().map(|(name, side)| (name.as_deref().unwrap_or_default(), &**side)).collect(),
            ),
        }
    }
}

/// A folder's members and the manifests beside them, as a pair in JSON. `paths` are joined by NUL.
#[wasm_bindgen]
#[expect(clippy::needless_pass_by_value, reason = "wasm-bindgen has no `Option<&str>`")]
pub fn members(paths: &str, manifest: Option<String>) -> Result<JsString, JsValue> {
    require_full();
    let paths = || paths.split_terminator('\0');
    to_json(&(many::members(paths(), manifest.as_deref()), many::manifests(paths())))
}

#[wasm_bindgen(js_name = queriesOf)]
pub fn queries_of(options: JsValue) -> Result<JsString, JsValue> {
    let options: JudgeOptions = from_js(options)?;
    // This comes before any read, so a change of build here spares reading the sides twice.
    if options.engine.is_some()
        || options.remedy.is_some()
        || options.manifest.is_some()
        || options.query().is_some()
    {
        require_full();
    }
    to_json(&options.queries(&[]))
}

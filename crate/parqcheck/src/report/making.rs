//! The steps from two sides to a report.

use super::scope::{self, Scope};
use super::terms::{Errors, Terms};
use super::{
    Gate, JudgeOptions, Offenders, Parity, Report, Scan, Summary, alignment, caveats, notes, outcome,
};
use crate::error::Error;
use crate::judgement::Judgement;
use crate::manifest::Manifest;
use crate::policy::consumers::Impact;
use crate::policy::{self, Draft, Finding, Policy, Rule, Verdict};
use crate::side::{Role, Side};
use crate::{engine, manifest, remedy};

impl<'a> Report<'a> {
    /// Compares two sides, or audits one.
    pub fn new(source: &'a Side, target: Option<&'a Side>, options: &JudgeOptions) -> Self {
        let sides: Vec<&Side> = [source].into_iter().chain(target).collect();
        Self::under(Terms::new(options, &sides), source, target, options)
    }

    pub(crate) fn under(
        terms: Terms,
        source: &'a Side,
        target: Option<&'a Side>,
        options: &JudgeOptions,
    ) -> Self {
        let Terms { policy, manifest, mut errors } = terms;
        let sides: Vec<&Side> = [source].into_iter().chain(target).collect();
        let tolerance = errors.or_default(options.tolerance());
        let scope = Scope::new(source, target, errors.or_default(options.since(source)));
        add_errors_of(&sides, options, &mut errors);
        let mode = options.mode(&policy, source, target);
        let mut source_summary = summary(source, options, &mut errors);
        let mut target_summary = target.map(|side| summary(side, options, &mut errors));

        let (mut drafts, own_changes) = scope.own_findings(&policy, &source_summary.timeline);
        let completed = scope.with_enclosing_keys();
        let schemas = [completed.as_ref().or(scope.source().schema()), scope.target().and_then(Side::schema)];
        let policy = policy.for_sides(&sides, schemas);
        let diff = schemas[0].zip(schemas[1]).map(|(old, new)| policy.diff(old, new));
        // Before the findings, which can then reuse its memory.
        let parity = scope.target().zip(diff.as_ref()).and_then(|(target, diff)| {
            Parity::of([scope.source(), target], diff, tolerance, options.bounds == Some(true))
        });
        if let (Some(schema), Some(target), Some(diff)) = (schemas[0], scope.target(), &diff) {
            scope::keep_what_is_read(&mut drafts, mode, schema, diff);
            let own =
                std::mem::replace(&mut drafts, policy::between_in_mode(scope.source(), target, diff, mode));
            drafts.extend(own);
            drafts.extend(
                policy.queries.iter().filter_map(|budget| errors.or_default(budget.check(source, target))),
            );
        }
        let (unmet, excused) =
            policy.expectations.check(scope.source(), options.allow_unavailable == Some(true));
        drafts.extend(unmet);
        let strays = hold_to_manifest(
            manifest.as_ref(),
            options.manifest_name(),
            [source, scope.source()],
            &mut drafts,
            &mut errors,
        );
        let mut findings = super::lines::placed(graded(drafts, &policy), &sides);
        let impact = errors.or_default(
            add_impact(&policy, &sides, &mut findings)
                .map_err(|error| error.in_file(options.policy_name.as_deref().unwrap_or("policy"))),
        );

        if let Some(target) = scope.target() {
            errors.0.extend(super::hidden::losses([scope.source(), target], &policy, &findings));
        }

        source_summary.offenders = Offenders::new(scope.source(), Role::Source, &strays, &findings);
        if let Some((summary, side)) = target_summary.as_mut().zip(scope.target()) {
            summary.offenders = Offenders::new(side, Role::Target, &side.strays, &findings);
        }
        let verdict = errors.0.is_empty().then(|| Verdict::of(&findings));
        let judgement = Judgement {
            source: scope.source(),
            target: scope.target(),
            source_schema: schemas[0],
            diff: diff.as_ref(),
            own_changes: &own_changes,
            findings: &findings,
            policy: &policy,
        };
        let offer = caveats::unused_manifest(&source_summary.manifests)
            .or_else(|| caveats::manifest_in_target(&target_summary.as_ref()?.manifests))
            .filter(|_| !options.has_manifest());
        let mut report = Self {
            version: 1,
            tool_version: env!("CARGO_PKG_VERSION"),
            verdict,
            mode,
            question: target.map(|_| mode.question()),
            since: scope.date(),
            manifest: manifest.as_ref().map(|_| options.manifest_name().to_owned()),
            reason: String::new(),
            gate: Gate::new(verdict, parity.as_ref(), options),
            notes: notes::collect(&scope.sides(), schemas[0], diff.as_ref(), &findings),
            source: source_summary,
            target: target_summary,
            alignment: alignment::rows(
                [source.schema(), target.and_then(Side::schema)],
                schemas,
                diff.as_ref(),
                &findings,
            ),
            engine: options.engine.and_then(|engine| engine::for_check(engine, judgement)),
            remedy: options.remedy.and_then(|dialect| remedy::for_check(dialect, judgement)),
            caveats: caveats::collect(judgement, mode)
                .into_iter()
                .chain(scope.caveats())
                .chain(excused)
                .chain(offer)
                .chain(manifest.as_ref().and_then(Manifest::caveat))
                .collect(),
            made_at: options.made_at.clone(),
            unproved: outcome::unproved(&sides, manifest.as_ref()),
            profile: policy.profile,
            policy: policy.document,
            errors: errors.0,
            findings,
            impact,
            parity,
        };
        report.reason = outcome::reason(&report);
        report
    }
}

fn add_errors_of(sides: &[&Side], options: &JudgeOptions, Errors(errors): &mut Errors) {
    let of_options = errors.len();
    for (side, role) in sides.iter().zip(Role::BOTH) {
        errors.extend(side.errors.iter().map(|error| Error { side: Some(role), ..error.clone() }));
    }
    // A manifest that was to be read from a broken zip is not the cause.
    if options.manifest_failure.is_some() {
        errors.rotate_left(of_options);
    }
}

fn summary<'a>(side: &'a Side, options: &JudgeOptions, errors: &mut Errors) -> Summary<'a> {
    let bounds = options.bounds == Some(true);
    let named = |error: Error| if error.file.is_empty() { error.in_file("where") } else { error };
    let scan =
        options.query().and_then(|query| errors.or_default(Scan::of(side, &query, bounds).map_err(named)));
    Summary { scan, ..Summary::listing(side, bounds, options.most_listed.unwrap_or(usize::MAX)) }
}

/// Adds the manifest's findings, and returns the source's strays, of which it is none.
fn hold_to_manifest(
    manifest: Option<&Manifest>,
    name: &str,
    [whole, judged]: [&Side; 2],
    drafts: &mut Vec<Draft>,
    errors: &mut Errors,
) -> Vec<String> {
    let mut strays = whole.strays.clone();
    let Some(manifest) = manifest else { return strays };
    strays.retain(|path| !manifest::is_named(path, name));
    drafts.retain(|draft| (draft.rule, draft.side) != (Rule::UnexpectedFile, Some(Role::Source)));
    drafts.extend(policy::unexpected(&strays, Role::Source));
    drafts.extend(
        errors.or_default(
            policy::manifest::drafts(manifest, whole, judged).map_err(|error| error.in_file(name)),
        ),
    );
    strays
}

fn add_impact(
    policy: &Policy,
    sides: &[&Side],
    findings: &mut Vec<Finding>,
) -> crate::error::Result<Vec<Impact>> {
    let Some(schemas) = sides.iter().map(|side| side.schema()).collect::<Option<Vec<_>>>() else {
        return Ok(Vec::new());
    };
    let impact = policy.impact(&schemas, findings)?;
    findings.extend(impact.iter().filter_map(Impact::draft).map(|draft| policy.grade(draft)));
    worst_first(findings);
    Ok(impact)
}

pub fn graded(drafts: Vec<Draft>, policy: &Policy) -> Vec<Finding> {
    let mut findings: Vec<Finding> = drafts.into_iter().map(|draft| policy.grade(draft)).collect();
    worst_first(&mut findings);
    findings
}

pub fn worst_first(findings: &mut [Finding]) {
    findings.sort_by_cached_key(|finding| (finding.waiver.is_some(), std::cmp::Reverse(finding.grade)));
}

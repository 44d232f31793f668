//! What a document says of a report, in blocks of plain text.

use super::block::{Block, row};
use super::estimates;
use crate::dataset::parity::Agreement;
use crate::policy::{Finding, Verdict, Waiver};
use crate::report::{Column, Parity, Report, Summary, TableSummary};
use crate::timeline::Entry;
use crate::words::{byte_size, counted, grouped, listed};

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// For a terminal or a pull request: long lists are cut.
    Brief,
    /// For a sign-off: everything, and a place to sign.
    Full,
}

struct Outline {
    blocks: Vec<Block>,
    most: usize,
}

pub fn outline(report: &Report, detail: Detail) -> Vec<Block> {
    let full = detail == Detail::Full;
    let (verdict, title) = match report.verdict {
        _ if report.compared_nothing() => (None, "Nothing was compared"),
        verdict => (verdict, verdict.map_or("Could not check", Verdict::title)),
    };
    let mut outline = Outline {
        blocks: vec![Block::Verdict(verdict, title, report.reason.clone())],
        most: if full { usize::MAX } else { 50 },
    };
    let question = report
        .question
        .filter(|_| full || report.mode != crate::mode::Mode::Load)
        .map(|question| format!("Asked: {question}"));
    let since = report.since.as_ref().map(|date| format!("Judged: the periods from {date} on."));
    let manifest = report.manifest.as_ref().map(|name| format!("Checked against the manifest {name}."));
    outline.blocks.extend(question.into_iter().chain(since).chain(manifest).map(Block::Paragraph));
    outline.blocks.extend(report.warnings().map(Block::Warning));
    outline.items("Errors", &report.errors, |error| {
        Block::Item(None, error.code.id(), error.file.clone(), vec![("", error.message.clone())])
    });
    outline.items("Findings", &report.findings, |finding| finding_item(finding, report.target.is_some()));
    for (role, side) in report.sides() {
        let heading =
            if report.target.is_some() { format!("{}'s timeline", role.title()) } else { "Timeline".into() };
        let history =
            if report.target.is_some() { format!("{}'s history", role.title()) } else { "History".into() };
        outline.history(&history, side.table.as_ref());
        // A table's history has these, with their grades.
        let is_new = |entry: &&Entry| side.table.is_none() || entry.kind != crate::timeline::Kind::Schema;
        outline.timeline(&heading, &side.timeline.iter().filter(is_new).collect::<Vec<_>>());
    }
    outline.blocks.extend(estimates::consumers(report).into_iter().chain(estimates::scans(report)));
    outline.engine(report);
    if let Some(remedy) = &report.remedy {
        for (heading, script) in
            [("To widen the target", &remedy.alter), ("To convert the source", &remedy.select)]
        {
            outline.section(heading, (!script.is_empty()).then(|| Block::Code(script.clone())));
        }
    }
    if report.parity.is_none() && report.gate.parity_passed.is_some() {
        outline.section(
            "Parity: unavailable",
            Some(Block::Paragraph("Parity needs Parquet files on both sides.".into())),
        );
    }
    if let Some(parity) = &report.parity {
        outline.parity(parity, full || report.gate.parity_passed.is_some());
    }
    outline.bullets("Notes", report.notes.iter().map(|note| note.message.clone()).collect());
    for (role, side) in report.sides() {
        let heading = if report.target.is_some() {
            format!("{}: {}", role.title(), side.name)
        } else {
            side.name.to_owned()
        };
        outline.side(&heading, side, full || report.target.is_none());
    }
    if full {
        let policy = serde_json::Value::Object(report.policy.clone());
        outline.section(
            &format!("Policy: {} profile", report.profile.id()),
            Some(Block::Code(format!("{policy:#}"))),
        );
        outline.bullets("Not proved", report.unproved.iter().map(|limit| (*limit).to_owned()).collect());
        outline.section("Sign-off", (!report.compared_nothing()).then_some(Block::Signatures));
    }
    let gate = match report.gate.passed {
        _ if report.compared_nothing() => "No gate, as nothing was compared",
        true => "Gate passed",
        false => "Gate not passed",
    };
    let made = report.made_at.as_ref().filter(|_| full).map(|time| format!(", {time}")).unwrap_or_default();
    let parity = if report.gate.parity_passed.is_some() { ", parity required" } else { "" };
    let (version, profile, fail_on) =
        (report.tool_version, report.profile.id(), report.gate.fail_on.adjective());
    outline.blocks.push(Block::Paragraph(format!(
        "{gate} ({profile} profile, fails on {fail_on}{parity}). parqcheck {version}{made}"
    )));
    outline.blocks
}

pub fn finding_item(finding: &Finding, compared: bool) -> Block {
    let waiver = finding
        .waiver
        .map_or("", |waiver| if waiver == Waiver::Ignored { ", ignored" } else { ", accepted" });
    let side =
        finding.side.filter(|_| compared).map(|side| format!("{}: ", side.title())).unwrap_or_default();
    let breaks = if finding.breaks_consumers { "; breaks consumers" } else { "" };
    let mut lines = vec![("Why", finding.why.to_owned()), ("Fix", finding.remedy.to_owned())];
    if !finding.files.is_empty() && (finding.side.is_some() || finding.blamed.is_some()) {
        let more = finding
            .file_count
            .checked_sub(3)
            .filter(|more| *more > 0)
            .map(|more| format!(" and {} more", grouped(more as u64)));
        lines.push((
            "Files",
            finding.files[..finding.files.len().min(3)].join(", ") + &more.unwrap_or_default(),
        ));
    }
    lines.extend(finding.consumers.as_ref().map(|names| ("Breaks", listed(names, 10))));
    lines.push(("Rule", format!("{}{breaks}", finding.rule.record().id)));
    Block::Item(
        Some(finding.grade),
        format!("{}{waiver}", finding.grade.adjective()),
        side + &finding.message,
        lines,
    )
}

fn count(number: Option<u64>) -> String {
    number.map_or_else(|| "unavailable".into(), grouped)
}

fn difference(source: u64, target: u64) -> String {
    let sign = match target.cmp(&source) {
        std::cmp::Ordering::Less => "-",
        std::cmp::Ordering::Equal => "",
        std::cmp::Ordering::Greater => "+",
    };
    format!("{sign}{}", grouped(source.abs_diff(target)))
}

impl Outline {
    /// Newest first, so that a long one keeps the news.
    fn history(&mut self, heading: &str, table: Option<&TableSummary>) {
        let mut rows = Vec::new();
        for version in table.iter().flat_map(|table| table.versions.iter().rev()) {
            let (number, time, operation) = (
                version.version.to_string(),
                version.time.as_deref().unwrap_or(""),
                version.operation.unwrap_or(""),
            );
            rows.extend(
                version
                    .changes
                    .iter()
                    .map(|change| row([&number, time, operation, change.grade.adjective(), &change.message])),
            );
            let more = (version.change_count - version.changes.len()) as u64;
            rows.extend(
                (more > 0)
                    .then(|| row([&number, time, operation, "", &format!("And {} more.", grouped(more))])),
            );
        }
        self.blocks.extend((!rows.is_empty()).then(|| Block::Heading(heading.to_owned())));
        self.table(row(["Version", "Time", "Operation", "Grade", "Change"]), rows);
    }

    /// A long log keeps its end, which is the news.
    fn timeline(&mut self, heading: &str, entries: &[&Entry]) {
        let earlier = entries.len().saturating_sub(self.most);
        let mut rows = vec![row(["When", "What"])];
        rows.extend((earlier > 0).then(|| {
            row(["…", &format!("{} earlier, in the JSON and HTML reports", grouped(earlier as u64))])
        }));
        rows.extend(entries[earlier..].iter().map(|entry| row([&entry.at, &entry.message])));
        self.section(heading, (!entries.is_empty()).then_some(Block::Table(rows)));
    }

    fn section(&mut self, heading: &str, content: Option<Block>) {
        if let Some(content) = content {
            self.blocks.extend([Block::Heading(heading.to_owned()), content]);
        }
    }

    fn more(&mut self, total: usize) {
        if total > self.most {
            self.blocks.push(Block::Paragraph(format!(
                "And {} more, in the JSON and HTML reports.",
                grouped((total - self.most) as u64)
            )));
        }
    }

    fn items<T>(&mut self, heading: &str, items: &[T], block: impl Fn(&T) -> Block) {
        if !items.is_empty() {
            self.blocks.push(Block::Heading(format!("{heading} ({})", grouped(items.len() as u64))));
            self.blocks.extend(items.iter().take(self.most).map(block));
            self.more(items.len());
        }
    }

    fn bullets(&mut self, heading: &str, mut lines: Vec<String>) {
        let total = lines.len();
        lines.truncate(self.most);
        self.section(heading, (total > 0).then_some(Block::Bullets(lines)));
        self.more(total);
    }

    fn table(&mut self, header: Vec<String>, mut rows: Vec<Vec<String>>) {
        let total = rows.len();
        if total > 0 {
            rows.truncate(self.most);
            rows.insert(0, header);
            self.blocks.push(Block::Table(rows));
            self.more(total);
        }
    }

    fn engine(&mut self, report: &Report) {
        let Some(engine) = &report.engine else { return };
        self.section(
            &format!("{}: {}", engine.title, engine.outcome.title()),
            Some(Block::Paragraph(engine.scenario.to_owned())),
        );
        let unloadable = engine
            .unloadable
            .iter()
            .map(|column| row([&column.column, column.outcome.title(), &column.detail, column.source]));
        let effects = engine
            .changes
            .iter()
            .map(|effect| row([&effect.column, effect.outcome.title(), &effect.detail, effect.source]));
        self.table(row(["Column", "Outcome", "Detail", "Source"]), unloadable.chain(effects).collect());
    }

    fn parity(&mut self, parity: &Parity, in_detail: bool) {
        let summary =
            parity.summary() + " Parity compares statistics, not rows, and is not part of the verdict.";
        self.section(&format!("Parity: {}", parity.status.word()), Some(Block::Paragraph(summary)));
        let with_status =
            |status| parity.partitions.iter().filter(move |partition| partition.status() == status);
        let unequal =
            with_status(Agreement::Differs).chain(with_status(Agreement::Unavailable).filter(|_| in_detail));
        let rows = unequal.map(|partition| {
            let name = if partition.name.is_empty() { "(all rows)" } else { &partition.name };
            let rows = partition
                .only_in
                .map_or(partition.rows.word().into(), |side| format!("{} only", side.title()));
            let columns: Vec<&str> = partition.columns.iter().map(|column| column.column.as_str()).collect();
            let (source, target) = (grouped(partition.source_rows), grouped(partition.target_rows));
            row([
                name,
                &source,
                &target,
                &difference(partition.source_rows, partition.target_rows),
                &rows,
                partition.nulls.word(),
                partition.bounds.word(),
                &listed(&columns, 5),
            ])
        });
        self.table(
            row([
                "Partition",
                "Source rows",
                "Target rows",
                "Difference",
                "Rows",
                "Nulls",
                "Bounds",
                "Columns",
            ]),
            rows.collect(),
        );
    }

    fn side(&mut self, heading: &str, side: &Summary, with_columns: bool) {
        let (Some(strict), Some(shape)) = (&side.fingerprint, &side.shape_fingerprint) else { return };
        let contents = match &side.declared {
            Some(text) => {
                text.dialect.map_or(text.format.title().into(), |dialect| format!("{} SQL", dialect.title()))
            }
            None if side.table.is_some() => {
                let live = side
                    .table
                    .as_ref()
                    .and_then(|table| table.live_rows)
                    .filter(|live| Some(*live) != side.rows);
                let facts = [
                    side.table.as_ref().map(TableSummary::title),
                    (side.files > 0 || side.rows.is_some()).then(|| counted(side.files as u64, "live file")),
                    side.rows.map(|rows| counted(rows, "stored row")),
                    live.map(|rows| counted(rows, "live row")),
                ];
                facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
            }
            None => {
                format!("{}, {}", counted(side.files as u64, "file"), counted(side.rows.unwrap_or(0), "row"))
            }
        };
        let (columns, read, total) =
            (counted(side.columns.len() as u64, "column"), byte_size(side.bytes_read), byte_size(side.bytes));
        let writers: Vec<&str> = side.writers.iter().copied().filter(|writer| !writer.is_empty()).collect();
        let skipped: Vec<String> =
            side.skipped.iter().map(|file| format!("{} ({})", file.file, file.reason)).collect();
        let facts = [
            ("", format!("{contents}, {columns}; read {read} of {total}")),
            ("Partitioned by ", side.partition_keys.as_deref().unwrap_or_default().join(", ")),
            ("Written by ", listed(&writers, 3)),
            ("Skipped ", listed(&skipped, 3)),
            ("Fingerprint ", strict.clone()),
            ("Shape fingerprint ", shape.clone()),
        ];
        self.bullets(
            heading,
            facts
                .iter()
                .filter(|(_, fact)| !fact.is_empty())
                .map(|(label, fact)| format!("{label}{fact}"))
                .collect(),
        );
        let groups = side.groups.iter().filter(|_| side.groups.len() > 1).map(|group| {
            let differences = if group.differences.is_empty() {
                "(the commonest)".into()
            } else {
                listed(&group.differences, 3)
            };
            row([&group.fingerprint[..8], &grouped(group.files as u64), group.first_file, &differences])
        });
        self.table(row(["Schema", "Files", "First file", "Differences"]), groups.collect());
        if with_columns {
            let mut rows = Vec::new();
            column_rows(&side.columns, "", side.declared.is_none(), &mut rows);
            let mut header = row(["Column", "Type", "Stored as", "Nulls", "Bounds"]);
            header.truncate(rows.iter().map(Vec::len).max().unwrap_or(0));
            for row in &mut rows {
                row.resize(header.len(), String::new());
            }
            self.table(header, rows);
        }
    }
}

fn column_rows(columns: &[Column], parent: &str, with_evidence: bool, rows: &mut Vec<Vec<String>>) {
    for column in columns {
        let name = match column.part {
            Some(part) => format!("{parent}{}", part.suffix()),
            None => format!(
                "{parent}{}{}",
                if parent.is_empty() { "" } else { "." },
                crate::schema::Path::column(column.name)
            ),
        };
        let kind = if column.children.is_some() {
            column.ty.split('<').next().unwrap_or_default()
        } else {
            &column.ty
        };
        let ty = format!("{kind}{}", if column.nullable { "" } else { " not null" });
        let mut cells = row([&name, &ty, format!("{} {}", column.physical, column.annotation).trim()]);
        cells.extend((with_evidence && column.children.is_none()).then(|| count(column.nulls)));
        cells.extend(column.bounds.as_ref().map(ToString::to_string));
        rows.push(cells);
        column_rows(column.children.as_deref().unwrap_or_default(), &name, with_evidence, rows);
    }
}

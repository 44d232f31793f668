// Generated from the Rust types by `UPDATE_DOCS=1 cargo test`.

/**
 * One change that a policy accepts. With `from` and `to`, a later change to other types is not accepted.
 */
export type Acceptance = { rule: Rule, column?: string, from?: string, to?: string, };

/**
 * From best to worst.
 */
export type Agreement = "equal" | "unavailable" | "differs";

/**
 * A column beside its counterpart. Each is given by its position among its side's columns, counting nested
 * ones, parents first.
 */
export type AlignedRow = { depth: number, source?: number, target?: number, mark?: Mark, };

export type Assessment = { engine: Engine, title: string,
/**
 * The operation that the outcomes are about.
 */
scenario: string,
/**
 * The worst among `changes` and `unloadable`.
 */
outcome: Outcome, changes: Array<Effect>, unloadable: Array<Unloadable>, };

export type Boundary = {
/**
 * A position in `periods`.
 */
period: number,
/**
 * Positions in `groups`.
 */
before: number, after: number, };

/**
 * A column's least and greatest value. An inexact one was cut short by its writer.
 */
export type Bounds = { min: string, max: string, minExact: boolean, maxExact: boolean, };

export type Chart = {
/**
 * One for each partition; `null` where unavailable.
 */
values: Array<number | null>, mean: number,
/**
 * The standard deviation.
 */
sigma: number,
/**
 * The positions of the values more than three sigma from the mean.
 */
outliers: Array<number>, };

export type Column = {
/**
 * Empty for a `part`.
 */
name: string, part?: Part,
/**
 * The canonical type. A long nested one is cut short; `children` has all of it.
 */
type: string, nullable: boolean,
/**
 * Parquet's physical type, or a declared type as it was written.
 */
physical: string, annotation: string, fieldId?: number,
/**
 * Absent when unavailable. A nested column's count includes its ancestors' nulls and empty lists.
 */
nulls?: number,
/**
 * Only on request, and absent when unavailable.
 */
bounds?: Bounds, children?: Array<Column>, };

export type ColumnDisparity = { column: string, nulls: Agreement, bounds: Agreement, sourceNulls: number | null, targetNulls: number | null,
/**
 * Only on request.
 */
sourceBounds: Bounds | null, targetBounds: Bounds | null, };

export type Dialect = "spark" | "hive" | "trino" | "bigquery" | "snowflake" | "duckdb" | "postgres" | "athena" | "redshift" | "mysql";

export type Effect = { path: Path, column: string, change: string, outcome: Outcome, detail: string,
/**
 * Empty when the outcome is unknown.
 */
source: string, };

export type Engine = "spark" | "duckdb" | "pyarrow" | "bigquery" | "iceberg" | "delta" | "polars" | "athena" | "redshift" | "snowflake";

/**
 * What a program branches on. These names are public and never change.
 */
export type ErrorCode = "unreadable" | "empty_file" | "truncated" | "lfs_pointer" | "unrecognized_format" | "encrypted_footer" | "corrupt_footer" | "limit_exceeded" | "no_data_files" | "table_format" | "syntax" | "unknown_type" | "dialect_needed" | "table_needed" | "invalid_policy" | "internal_error" | "usage" | "no_time_axis" | "corrupt_log" | "no_such_version" | "invalid_manifest" | "several_tables";

export type ExportFormat = "text" | "ansi" | "markdown" | "junit" | "github" | "sarif" | "html" | "sql" | "offenders" | "target-offenders";

export type FileDetail = { name: string, bytes: number, rows: number, rowGroups: number, codecs: Array<string>, encodings: Array<string>, pageIndex: PageIndex,
/**
 * A position in `writers`.
 */
writer: number,
/**
 * A position in `groups`.
 */
group: number,
/**
 * A position in the axis's `periods`.
 */
period?: number, };

export type Finding = { rule: Rule, grade: Verdict,
/**
 * The rule in plain words.
 */
title: string,
/**
 * In the source, or in the target for an addition. Empty for a finding about no column.
 */
path: Path,
/**
 * The path as text.
 */
column: string,
/**
 * Where the column is in the target, if that differs.
 */
targetPath?: Path,
/**
 * For a dataset's own finding, the type in its files.
 */
sourceType?: string,
/**
 * For a dataset's own finding, the type in its merged schema.
 */
targetType?: string,
/**
 * The text that declares the column: the target's if it has a line for it, or else the source's.
 */
file?: string,
/**
 * In that text, counting from 1.
 */
line?: number, message: string, why: string, remedy: string,
/**
 * Whether code written against the source would break.
 */
breaksConsumers: boolean,
/**
 * Those of the policy's consumers that it breaks, directly or downstream.
 */
consumers?: Array<string>,
/**
 * Whether a rename or move was inferred from name and type alone.
 */
likely: boolean,
/**
 * Set when the finding is a dataset's own, rather than a difference between the sides.
 */
side?: Role,
/**
 * The first 20 files concerned, oldest first where there is a time axis.
 */
files: Array<string>, fileCount: number,
/**
 * The date of the first of those files, if the side has earlier ones.
 */
since?: string, waiver?: Waiver,
/**
 * The entry for a policy's `accept` list that accepts this change and no other.
 */
acceptance: Acceptance, };

/**
 * Whether a pipeline should go on.
 */
export type Gate = {
/**
 * Never true without a verdict.
 */
passed: boolean, failOn: Verdict,
/**
 * `null` unless parity was required.
 */
parityPassed: boolean | null, };

/**
 * How the user gave a side.
 */
export type Given = "file" | "files" | "listed" | "folder" | "filtered_folder";

export type Grain = "hour" | "day" | "month" | "year";

export type Hints = { rows: Chart, columns: Chart, };

/**
 * What the findings mean to one consumer.
 */
export type Impact = { name: string, owner?: string, breaks: boolean,
/**
 * The changed columns that it reads or, if it breaks downstream, that reach it.
 */
columns: Array<string>,
/**
 * The consumer that feeds it, if that is all that breaks it.
 */
through?: string, };

/**
 * Options that change how sides are judged, and so need no new read.
 */
export type JudgeOptions = {
/**
 * Overrides the policy's profile.
 */
profile?: Profile,
/**
 * Which question is asked. Default: the policy's, else that of a contract that data is checked against, else `load`.
 */
mode?: Mode,
/**
 * Judge only the periods from this date on, against those before: `2026-11-01`, or `7d` for the newest seven days.
 */
since?: string,
/**
 * A policy's JSON text. Default: that of the target's contract or, if the target is Parquet, the source's.
 */
policy?: string,
/**
 * What errors call the policy.
 */
policyName?: string,
/**
 * Why the policy's file could not be read, if so. The report then has this error, and no verdict.
 */
policyFailure?: string,
/**
 * The text of a manifest that describes the source: CSV, JSON or JSON Lines.
 */
manifest?: string,
/**
 * What errors call the manifest. A file of the source with this name is no stray.
 */
manifestName?: string,
/**
 * Why the manifest's file could not be read, if so.
 */
manifestFailure?: string,
/**
 * Estimate what a query with this filter scans: `day = '2026-11-01' AND id < 100`.
 */
where?: string,
/**
 * The columns that the query selects. Default: all.
 */
columns?: Array<string>,
/**
 * The mildest verdict that fails the gate. Default: `irreconcilable_drift`.
 */
failOn?: Verdict,
/**
 * Fail the gate unless parity is `equal`.
 */
requireParity?: boolean,
/**
 * Let missing statistics pass, in parity and in expectations. The row counts must still be equal.
 */
allowUnavailable?: boolean,
/**
 * How far counts may be apart and still be equal: `10`, or `0.5%` of the source's.
 */
tolerance?: string,
/**
 * Include each column's least and greatest value. These are real cell values.
 */
bounds?: boolean,
/**
 * Say what this engine does with each change.
 */
engine?: Engine,
/**
 * Write the SQL that mends the changes, in this dialect.
 */
remedy?: Dialect,
/**
 * When the check was made, as the sign-off is to state it.
 */
madeAt?: string, };

export type ManyReport = { version: number, toolVersion: string,
/**
 * The worst of all; `null` if any input could not be read.
 */
verdict: Verdict | null, reason: string, gate: Gate,
/**
 * About members without a partner. Each check has its own.
 */
findings: Array<Finding>,
/**
 * Those of the run as a whole, then those of each check.
 */
errors: Array<ReportError>,
/**
 * Changes that more than one check has, worst first.
 */
repeated: Array<Repeated>,
/**
 * The files beside the source's members that are named as manifests are, if none was given.
 */
manifests: Array<string>,
/**
 * By name.
 */
checks: Array<NamedCheck>, policy: Policy, };

/**
 * How a row differs.
 */
export type Mark = {
/**
 * Of the worst finding on the row.
 */
rule: Rule, grade: Verdict, title: string, };

export type Member = { name: string, isFolder: boolean, };

export type Mode = "load" | "delivery" | "reader";

export type NamedCheck = { name: string, report: Report, };

export type Note = {
/**
 * Of the first column that the note is about; empty if there is none.
 */
path: Path,
/**
 * Set when the note is about one side.
 */
side?: Role, message: string, };

export type Offenders = { count: number,
/**
 * Why they are listed, worst first: the titles of rules, or that a file is unreadable.
 */
causes: Array<string>, };

/**
 * From best to worst.
 */
export type Outcome = "accepts" | "needs_option" | "unknown" | "fails" | "silent_loss";

/**
 * Which column chunks have a page index.
 */
export type PageIndex = "all" | "some" | "none";

/**
 * Whether the two sides' footers tell of the same rows.
 */
export type Parity = {
/**
 * The worst of `rows`, `nulls` and `bounds`.
 */
status: Agreement,
/**
 * Each is the worst over all partitions. A partition on one side only makes `rows` differ.
 */
rows: Agreement, nulls: Agreement, bounds: Agreement,
/**
 * False when the sides do not have the same keys, and were compared whole.
 */
byPartition: boolean, partitions: Array<PartitionParity>, };

/**
 * The inside of a list or a map.
 */
export type Part = "element" | "key" | "value";

export type Partition = {
/**
 * `year=2025/month=01`; for files without keys, their directory or their own name.
 */
name: string, files: number,
/**
 * Zero for an empty partition.
 */
rows: number,
/**
 * Positions in `groups`, commonest first.
 */
groups: Array<number>,
/**
 * Files that could not be read. They are not among `files`.
 */
unreadable?: number,
/**
 * A position in the axis's `periods`.
 */
period?: number, };

export type PartitionParity = {
/**
 * Empty for the whole table.
 */
name: string, onlyIn?: Role, sourceRows: number, targetRows: number, rows: Agreement, nulls: Agreement, bounds: Agreement,
/**
 * The columns that are not equal, those that differ first: up to 50, in up to 1,000 partitions of each status.
 */
columns: Array<ColumnDisparity>, columnCount: number, };

/**
 * Keys that paths do not name themselves. `key=value` directories are always read.
 */
export type Partitioning = {
/**
 * For `2025/01/part.parquet`: `["year", "month"]`.
 */
directories?: Array<string>,
/**
 * For `2025_01_part.parquet`: `["year", "month"]`.
 */
fileNames?: Array<string>, };

export type Path = Array<Segment>;

/**
 * The policy file, which the core reads by hand so as to name the nearest key.
 */
export type Policy = { version?: number, profile?: Profile, mode?: Mode, expect?: { minRows?: number, maxNullRate?: Record<string, number> }, rules?: { [key in Rule]?: Verdict }, ignore?: Array<string>, renames?: { [key in string]: string }, accept?: Array<Acceptance>, consumers?: Array<{ name: string, owner?: string, reads?: Array<string>, feeds?: Array<string> }>, queries?: Array<{ name: string, where: string, columns?: Array<string>, maxRatio: number }>, members?: Record<string, Policy>, };

export type Profile = "default" | "strict" | "lenient";

export type Query = { where: string,
/**
 * Default: all.
 */
columns?: Array<string>, };

/**
 * Options that change how a side is read.
 */
export type ReadOptions = {
/**
 * The SQL dialect of a `CREATE TABLE`. Default: taken from the text, where only one reading fits.
 */
dialect?: Dialect,
/**
 * The format of a declared schema. Default: taken from the text.
 */
schemaFormat?: SchemaFormat,
/**
 * The table or message to read, where a text holds several; or the Iceberg metadata file, where two have one number.
 */
table?: string,
/**
 * The version of a Delta or Iceberg table to read. Default: the current one.
 */
tableVersion?: number,
/**
 * Read only a table's log, and none of its data files.
 */
logOnly?: boolean,
/**
 * Check a table's files as they lie, dead ones included, without its log.
 */
plainFolder?: boolean,
/**
 * Names for partition keys that paths do not name themselves.
 */
partitioning?: Partitioning,
/**
 * Judge only the periods from this date on, against those before: `2026-11-01`, or `7d` for the newest seven days.
 * Periods too old to matter are not read.
 */
since?: string, };

export type Reading = { format: SchemaFormat, dialect: Dialect | null, table: string | null,
/**
 * All that the text holds, when there are several.
 */
tables: Array<string>,
/**
 * How many records a sample was inferred from.
 */
records: number | null, };

export type Remedy = { dialect: Dialect,
/**
 * Lets the target hold the source. Empty when it already does.
 */
alter: string,
/**
 * Turns the source's rows into the target's shape. Empty when they have it.
 */
select: string,
/**
 * Whether either has a step marked `LOSSY`.
 */
lossy: boolean, };

export type Repeated = { grade: Verdict,
/**
 * Such as `Type widened: int32 → int64`.
 */
title: string,
/**
 * How many checks have it, and how many columns in all.
 */
checks: number, columns: number,
/**
 * Whether the policy accepts or ignores all of them.
 */
accepted: boolean,
/**
 * The entry for a policy's `accept` list that accepts it in any column.
 */
acceptance: Acceptance, };

export type Report = {
/**
 * Of the report's format.
 */
version: number, toolVersion: string,
/**
 * The worst grade among the findings; `null` if any input could not be read.
 */
verdict: Verdict | null, mode: Mode,
/**
 * What the verdict answers; `null` for one side alone.
 */
question: string | null,
/**
 * The date from which periods were judged, if not all were.
 */
since: string | null,
/**
 * The name of the manifest that the source was held to, if one was.
 */
manifest: string | null,
/**
 * The verdict's cause, in one line.
 */
reason: string,
/**
 * Why the verdict tells only part of the truth. Show these beside it.
 */
caveats: Array<string>, gate: Gate,
/**
 * Worst first.
 */
findings: Array<Finding>,
/**
 * What the findings mean to each of the policy's consumers, in its order.
 */
impact: Array<Impact>, notes: Array<Note>, errors: Array<ReportError>, source: SideReport, target?: SideReport,
/**
 * The schemas side by side, parents first.
 */
alignment: Array<AlignedRow>,
/**
 * Present when both sides are Parquet.
 */
parity?: Parity, engine?: Assessment, remedy?: Remedy, profile: Profile,
/**
 * The policy that was applied.
 */
policy: Policy,
/**
 * What this check cannot establish.
 */
unproved: Array<string>, };

export type ReportError = { code: ErrorCode,
/**
 * Empty until the reader's caller, who knows the file, fills it in.
 */
file: string, side?: Role,
/**
 * The cause, then what to do, in whole sentences.
 */
message: string, line?: number, column?: number,
/**
 * What to pick from: dialects for `dialect_needed`, tables for `table_needed`, and formats for a text's
 * `unrecognized_format`.
 */
choices?: Array<string>, };

/**
 * Which side of a check something is on.
 */
export type Role = "source" | "target";

/**
 * These ids are public and never change.
 */
export type Rule = "column_removed" | "required_column_added" | "column_renamed" | "column_case_changed" | "column_moved" | "duplicate_column" | "type_narrowed" | "type_changed" | "timestamp_zone_changed" | "nulls_in_required_column" | "partition_key_removed" | "partition_key_added" | "partition_key_missing" | "partition_type_changed" | "partition_value_contradicted" | "column_missing" | "expectation_failed" | "level_shifted" | "period_missing" | "consumer_broken" | "scan_regressed" | "table_removed" | "field_number_changed" | "no_columns" | "file_missing" | "count_mismatch" | "file_unlisted" | "file_contradicts_table" | "type_widened" | "column_added" | "column_reordered" | "nullability_relaxed" | "nullability_tightened" | "annotation_changed" | "table_added" | "limit_relaxed" | "constraint_dropped" | "constraint_added" | "type_unspecified" | "column_missing_in_files" | "partition_keys_reordered" | "partition_values_ambiguous" | "unexpected_file";

export type Scan = {
/**
 * What there is before it.
 */
total: ScanAmount, conditions: Array<ScanCondition>,
/**
 * Only when one file's row groups were asked for.
 */
rowGroupDetails?: Array<ScannedRowGroup>, files: number, rowGroups: number, rows: number,
/**
 * Compressed, of the columns that are chosen or filtered.
 */
bytes: number, };

export type ScanAmount = { files: number, rowGroups: number, rows: number,
/**
 * Compressed, of the columns that are chosen or filtered.
 */
bytes: number, };

export type ScanCondition = { text: string,
/**
 * The row groups that it rules out by itself.
 */
pruned: number,
/**
 * Why that is none, if it is.
 */
reason: string | null, };

export type ScannedRowGroup = { rows: number, bytes: number, scanned: boolean,
/**
 * One for each condition. It has the column's bounds only on request.
 */
evidence: Array<string>, };

export type SchemaFormat = "contract" | "sql" | "spark" | "avro" | "bigquery" | "protobuf" | "dbt" | "odcs" | "glue" | "unity" | "iceberg" | "schema_registry" | "spark_tree" | "polars" | "pandas" | "pyarrow" | "psql" | "describe" | "column_list" | "json_schema" | "json_sample";

/**
 * The files that share one schema.
 */
export type SchemaGroup = { fingerprint: string, files: number, rows: number,
/**
 * `fileDetails` has the others.
 */
firstFile: string,
/**
 * The first 20 ways in which it differs from the commonest group.
 */
differences: Array<string>, differenceCount: number, };

/**
 * In JSON a name is a string and a part is an object, so that no column name can equal a part.
 */
export type Segment = string | { part: Part, };

/**
 * One value and one level for each period of the axis; `null` where there is none.
 */
export type Series = { values: Array<number | null>, levels: Array<number | null>, };

/**
 * What was read of one side.
 */
export type SideReport = { name: string,
/**
 * `null` when nothing could be read.
 */
fingerprint: string | null, shapeFingerprint: string | null,
/**
 * The files that gave a schema, or a table's live data files.
 */
files: number,
/**
 * Those stored, a table's deleted ones included. `null` for a declared schema, and where a log does not say.
 */
rows: number | null,
/**
 * The size of the files that were opened.
 */
bytes: number, bytesRead: number, columns: Array<Column>,
/**
 * `null` when the side states no layout.
 */
partitionKeys: Array<string> | null,
/**
 * How a text was read; `null` for Parquet.
 */
declared: Reading | null,
/**
 * Present for a Delta Lake or Iceberg table.
 */
table?: TableSummary,
/**
 * Empty text stands for a writer that did not name itself.
 */
writers: Array<string>,
/**
 * Commonest first.
 */
groups: Array<SchemaGroup>,
/**
 * In natural order.
 */
partitions: Array<Partition>,
/**
 * Control charts over the partitions, when there are several.
 */
hints: Hints | null,
/**
 * `null` unless the partition keys spell a date.
 */
axis: TimeAxis | null,
/**
 * What happened, oldest first. Empty without an axis.
 */
timeline: Array<TimelineEntry>,
/**
 * What the query of `where` and `columns` would read.
 */
scan?: Scan,
/**
 * Its files that are named as manifests are.
 */
manifests: Array<string>, offenders: Offenders, fileDetails: Array<FileDetail>, skipped: Array<Skipped>, };

/**
 * A file that was left out, and why.
 */
export type Skipped = { file: string, reason: string, };

export type TableFormat = "delta" | "iceberg";

export type TableSummary = { format: TableFormat,
/**
 * The Delta version, or the number of the Iceberg metadata file.
 */
version: number,
/**
 * Net of deletes; `null` where metadata cannot give it exactly.
 */
liveRows: number | null,
/**
 * Whether the live files were held against the log.
 */
audited: boolean,
/**
 * The files in its folder that this version does not use, if it was audited.
 */
deadFiles: number, deadBytes: number,
/**
 * As far back as the log reaches, oldest first.
 */
versions: Array<TableVersion>, };

export type TableVersion = { version: number,
/**
 * In UTC: `2026-11-01T06:30:00Z`.
 */
time: string | null,
/**
 * In its writer's words.
 */
operation: string | null,
/**
 * The first 50 changes of schema and layout from the version before, worst first, under the default policy.
 */
changes: Array<VersionChange>, changeCount: number, };

/**
 * The partitions in time.
 */
export type TimeAxis = {
/**
 * Those that spell the date.
 */
keys: Array<string>, grain: Grain,
/**
 * Oldest first. Each sums up the partitions of one date, and is named by it.
 */
periods: Array<Partition>, rows: Series,
/**
 * One for each period in which the timeline has a change of schema.
 */
boundaries: Array<Boundary>, };

/**
 * One thing that happened.
 */
export type TimelineEntry = {
/**
 * The ISO date, with the hour if the partitions have one; or, for a table's schema, the version.
 */
at: string, kind: TimelineKind,
/**
 * A rename has the old name.
 */
column?: string, message: string,
/**
 * Whether it still holds in the newest period.
 */
ongoing: boolean,
/**
 * A position in the axis's `periods`. A gap has that of the period after it.
 */
period?: number,
/**
 * The column's position among the side's, counting nested ones, parents first.
 */
node?: number,
/**
 * For a gap, how many periods it lacks.
 */
missing?: number, };

export type TimelineKind = "schema" | "nulls" | "rows" | "gap";

/**
 * A column, key or layout that the engine is not known to load as it is.
 */
export type Unloadable = { side: "source" | "target",
/**
 * Empty for a layout that is about no key.
 */
path: Path, column: string,
/**
 * The column's type, or the layout in words.
 */
type: string, outcome: Outcome, detail: string, source: string, };

/**
 * From best to worst. A finding's grade is one of the last three.
 */
export type Verdict = "exact_match" | "tolerable_drift" | "coercible_mismatch" | "irreconcilable_drift";

export type VersionChange = { rule: Rule, grade: Verdict, column: string, message: string, };

/**
 * Why a finding counts as tolerable whatever its rule.
 */
export type Waiver = "ignored" | "accepted";

//! The rule table. `docs/rules.md` is generated from it.

use serde::Serialize;

use super::Verdict::{self, CoercibleMismatch, IrreconcilableDrift, TolerableDrift};

pub struct Record {
    pub id: &'static str,
    pub title: &'static str,
    /// Under the default profile.
    pub grade: Verdict,
    /// Whether code written against the source would break on the target.
    pub breaks_consumers: bool,
    pub why: &'static str,
    pub remedy: &'static str,
}

macro_rules! rules {
    ($($rule:ident $id:literal $title:literal $grade:ident, breaks: $breaks:literal, $why:literal, $remedy:literal;)*) => {
        /// These ids are public and never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
        pub enum Rule {
            $(#[serde(rename = $id)] $rule,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            pub fn record(self) -> &'static Record {
                match self {
                    $(Self::$rule => &Record {
                        id: $id, title: $title, grade: $grade, breaks_consumers: $breaks, why: $why, remedy: $remedy,
                    },)*
                }
            }
        }
    };
}

rules! {
    ColumnRemoved "column_removed" "Column removed" IrreconcilableDrift, breaks: true,
        "Its values have nowhere to go, and queries that name it fail.",
        "Add the column to the target, or accept the loss in a policy.";
    RequiredColumnAdded "required_column_added" "Required column added" IrreconcilableDrift, breaks: false,
        "The source's rows have no value for it, and null is not allowed.",
        "Make it nullable, or fill it with a default as you load.";
    ColumnRenamed "column_renamed" "Column renamed" IrreconcilableDrift, breaks: true,
        "Readers match by name: they drop the old column and fill the new one with nulls.",
        "Alias it as you load, and list it under \"renames\" in a policy.";
    ColumnCaseChanged "column_case_changed" "Name's case changed" IrreconcilableDrift, breaks: true,
        "Readers that mind case see one column gone and another added.",
        "Use one spelling. If all your readers ignore case, use the lenient profile.";
    ColumnMoved "column_moved" "Column moved" IrreconcilableDrift, breaks: true,
        "Readers look for it at its old path, and find nothing.",
        "Restructure the rows as you load, or put the column back.";
    DuplicateColumn "duplicate_column" "Duplicate column" IrreconcilableDrift, breaks: true,
        "Readers refuse the name, or silently pick one of the columns.",
        "Give each column its own name. A join is the usual cause.";
    TypeNarrowed "type_narrowed" "Type narrowed" IrreconcilableDrift, breaks: true,
        "Some values of the old type do not fit the new one, and would be rounded, cut or refused.",
        "Widen the target's type, or check the values and cast them explicitly.";
    TypeChanged "type_changed" "Type changed" IrreconcilableDrift, breaks: true,
        "No conversion between the two types keeps every value and its meaning.",
        "Fix the writer to use one type, or convert the column explicitly.";
    TimestampZoneChanged "timestamp_zone_changed" "Time zone changed" IrreconcilableDrift, breaks: true,
        "One is an instant and the other a wall-clock reading, so values shift by the reader's offset without an error.",
        "Convert with an explicit time zone, or make both writers use one kind.";
    NullsInRequiredColumn "nulls_in_required_column" "Nulls in a required column" IrreconcilableDrift, breaks: false,
        "The load fails at the first null.",
        "Make the target's column nullable, or fill or filter the nulls.";
    PartitionKeyRemoved "partition_key_removed" "Partition key removed" IrreconcilableDrift, breaks: true,
        "Filters on it no longer prune: they scan every file, or fail if the key was only in the paths.",
        "Keep the key, or store it as a column and move filters to the new keys.";
    PartitionKeyAdded "partition_key_added" "Partition key added" IrreconcilableDrift, breaks: false,
        "Old files lie at another depth: engines refuse the mix, or cannot prune them by the new key.",
        "Rewrite the old files under the new layout, or keep them in a table of their own.";
    PartitionKeyMissing "partition_key_missing" "Partition key missing" IrreconcilableDrift, breaks: true,
        "Engines refuse the folder or read the key as null, so filters on it silently skip these rows.",
        "Move the files into the partitions that they belong to.";
    PartitionTypeChanged "partition_type_changed" "Partition type changed" IrreconcilableDrift, breaks: true,
        "A filter written for one type prunes away the partitions of the other.",
        "Give the key one type: cast the column as you load it, or rewrite the odd partitions.";
    PartitionValueContradicted "partition_value_contradicted" "Path contradicts the data" IrreconcilableDrift, breaks: true,
        "Pruning trusts the path, so a filter returns the wrong rows.",
        "Rewrite these files, partitioned by what they hold.";
    ColumnMissing "column_missing" "Column missing" IrreconcilableDrift, breaks: true,
        "Queries that name it fail, or read nulls where there should be values.",
        "Have the producer deliver it, or take it out of the target.";
    ExpectationFailed "expectation_failed" "Expectation failed" IrreconcilableDrift, breaks: false,
        "The policy says what a sound delivery holds, and this one is not shown to hold it.",
        "Ask the producer what happened, or change \"expect\" in the policy.";
    LevelShifted "level_shifted" "Level shifted" IrreconcilableDrift, breaks: false,
        "A partial load, a repeated one or a broken join looks like this, with the schema unchanged.",
        "Ask the producer what happened. If the new level is right, judge from the period after it began.";
    PeriodMissing "period_missing" "Period missing" IrreconcilableDrift, breaks: false,
        "Totals over that time come out too low, and no query fails.",
        "Deliver the missing periods.";
    ConsumerBroken "consumer_broken" "Consumer broken" IrreconcilableDrift, breaks: false,
        "It reads a column whose change breaks code, or it is fed by a consumer that does.",
        "Tell its owner, and change it together with the schema.";
    ScanRegressed "scan_regressed" "Scan regressed" IrreconcilableDrift, breaks: false,
        "The query reads far more than it did, so it is slower and may cost more.",
        "Partition, cluster or sort the target by the columns that the filter names.";
    TableRemoved "table_removed" "Table removed" IrreconcilableDrift, breaks: true,
        "Its rows have nowhere to go, and queries that name it fail.",
        "Add the table to the target, or accept the loss in a policy.";
    FieldNumberChanged "field_number_changed" "Field number changed" IrreconcilableDrift, breaks: true,
        "Protobuf matches by number, so stored messages lose the value or hand it to another field.",
        "Restore the number, and reserve those that are no longer used.";
    NoColumns "no_columns" "File with no columns" IrreconcilableDrift, breaks: true,
        "It fits any schema while holding nothing, and some engines refuse to read it or its folder.",
        "Delete it, or have its writer state the schema of an empty result.";
    FileMissing "file_missing" "File missing" IrreconcilableDrift, breaks: false,
        "Its rows are lost: a query on a table fails when it comes to the file, and a delivery is short.",
        "Restore the file, or have it sent again.";
    CountMismatch "count_mismatch" "Count differs from the list" IrreconcilableDrift, breaks: false,
        "The data is not what was listed: it was cut short, rewritten or replaced since.",
        "Restore the listed data, or have it sent again.";
    FileUnlisted "file_unlisted" "File not listed" IrreconcilableDrift, breaks: false,
        "Nobody vouches for it, and a load of the whole folder would take its rows too.",
        "Ask the sender whether it belongs, and have the manifest list it if so.";
    FileContradictsTable "file_contradicts_table" "File contradicts its table" IrreconcilableDrift, breaks: true,
        "A query that comes to the file fails, or reads values that the table's schema rules out.",
        "Restore the file, or rewrite its rows through the table. Moving it away breaks the table too.";
    TypeWidened "type_widened" "Type widened" CoercibleMismatch, breaks: true,
        "Every value fits, but only after a cast, which not every reader makes by itself.",
        "Cast as you load, or read with the wider schema stated.";
    ColumnAdded "column_added" "Column added" TolerableDrift, breaks: false,
        "The source's rows read as null in it.",
        "Nothing, unless a reader takes columns by position.";
    ColumnReordered "column_reordered" "Column reordered" TolerableDrift, breaks: false,
        "Readers that match by name do not mind. Those that match by position put values in the wrong column.",
        "Load by name, not with SELECT * or by position.";
    NullabilityRelaxed "nullability_relaxed" "NOT NULL relaxed" TolerableDrift, breaks: true,
        "Every row fits, but code that counted on a value may now meet a null.",
        "Make consumers handle nulls, or restore the constraint.";
    NullabilityTightened "nullability_tightened" "NOT NULL added" TolerableDrift, breaks: false,
        "The source allows nulls, and one would fail the load.",
        "Check the data for nulls, or make the target's column nullable.";
    AnnotationChanged "annotation_changed" "Annotation changed" TolerableDrift, breaks: true,
        "The bytes are the same, though some readers hand an enum or a geometry over as binary.",
        "Nothing, unless a reader depends on the annotation.";
    TableAdded "table_added" "Table added" TolerableDrift, breaks: false,
        "The source has nothing to put in it.",
        "Nothing, unless it is a table of the source under another name.";
    LimitRelaxed "limit_relaxed" "Limit relaxed" TolerableDrift, breaks: true,
        "Every value fits, but code that counted on the old length or labels may now meet others.",
        "Make consumers handle the new values.";
    ConstraintDropped "constraint_dropped" "Constraint dropped" TolerableDrift, breaks: true,
        "Every row fits, but code that counted on the key or the check may now meet rows that break it.",
        "Restore the constraint, or make consumers do without it.";
    ConstraintAdded "constraint_added" "Constraint added" TolerableDrift, breaks: false,
        "A row that breaks it would fail the load, and metadata cannot show whether there is one.",
        "Check the data against the constraint before you load.";
    TypeUnspecified "type_unspecified" "Type left open" TolerableDrift, breaks: false,
        "One side does not state an exact type, so only the kind of value could be compared.",
        "Compare with a contract or a table to pin the type.";
    ColumnMissingInFiles "column_missing_in_files" "Column missing in some files" TolerableDrift, breaks: false,
        "Engines that take the schema from one file silently drop the column when that file lacks it.",
        "Read with schemas merged by name, or rewrite the files that lack it.";
    PartitionKeysReordered "partition_keys_reordered" "Partition keys reordered" TolerableDrift, breaks: false,
        "Pruning by value still works, but path globs miss and listing by prefix favours another key.",
        "Use one order, and update any path that is spelled out.";
    PartitionValuesAmbiguous "partition_values_ambiguous" "Ambiguous partition values" TolerableDrift, breaks: false,
        "Engines infer the key's type differently, so one filter prunes different partitions in each.",
        "Spell the values one way, or declare the key's type to the reader.";
    UnexpectedFile "unexpected_file" "Unexpected file" TolerableDrift, breaks: false,
        "Engines that read the whole folder fail on it, and its contents were not checked.",
        "Move it out of the folder, or start its name with an underscore.";
}

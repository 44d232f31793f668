//! What a manifest's column is, by its usual names.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Path,
    Rows,
    Bytes,
    Checksum,
    Table,
}

/// In lower case, without punctuation. A weak name counts only where no column has a strong one.
const NAMES: [(Meaning, &str, &str); 5] = [
    (
        Meaning::Path,
        "path filepath relativepath fullpath file filename datafile url uri objectkey s3key s3path",
        "name key object location",
    ),
    (
        Meaning::Rows,
        "rows rowcount rowscount numrows nrows numberofrows totalrows expectedrows records recordcount recordscount \
         numrecords numberofrecords totalrecords reccount rowcnt countstar count1",
        "count cnt n f0 col1 lines linecount nocolumnname",
    ),
    (
        Meaning::Bytes,
        "bytes size sizebytes sizeinbytes bytesize filesize filesizebytes filesizeinbytes contentlength",
        "length",
    ),
    (
        Meaning::Checksum,
        "checksum md5 md5sum md5checksum md5hash sha1 sha256 sha256sum sha512 crc32 crc32c etag hash",
        "",
    ),
    (Meaning::Table, "table tablename", "dataset entity"),
];

/// The positions of the columns with this meaning.
pub fn find(header: &[impl AsRef<str>], meaning: Meaning) -> Vec<usize> {
    let named = |is_named: fn(&str, Meaning) -> bool| {
        (0..header.len()).filter(|at| is_named(header[*at].as_ref(), meaning)).collect::<Vec<_>>()
    };
    [is_strong_name, is_weak_name].into_iter().map(named).find(|found| !found.is_empty()).unwrap_or_default()
}

pub fn is_strong_name(name: &str, meaning: Meaning) -> bool {
    NAMES.iter().any(|(own, strong, _)| *own == meaning && is_among(name, strong))
        || (meaning == Meaning::Rows && counts_rows(name))
}

fn is_weak_name(name: &str, meaning: Meaning) -> bool {
    let counted = || Some(name.to_ascii_lowercase().strip_prefix("count(")?.strip_suffix(')')?.to_owned());
    NAMES.iter().any(|(own, _, weak)| *own == meaning && is_among(name, weak))
        // `count(id)`, but not `count(distinct id)`.
        || (meaning == Meaning::Rows && counted().is_some_and(|column| !column.contains([' ', '('])))
}

pub fn is_among(name: &str, names: &str) -> bool {
    let plain = name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
    names.split_whitespace().any(|known| known == plain)
}

/// `No. of rows` and `rec_cnt`, but not `row_no` or `rejected rows`.
fn counts_rows(name: &str) -> bool {
    let words = || name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let has = |known: &str| words().any(|word| is_among(word, known));
    let all_known = "rows records recs row record rec count cnt no num number nb of total expected";
    words().all(|word| is_among(word, all_known))
        && (has("rows records recs") || (has("row record rec") && has("count cnt")))
}

pub fn is_header(cells: &[impl AsRef<str>]) -> bool {
    let has = |meaning| !find(cells, meaning).is_empty();
    // A title's `Total rows,5000` is none.
    cells.iter().all(|cell| super::count::parse(cell.as_ref()).is_err())
        && (has(Meaning::Rows) || (has(Meaning::Path) && (has(Meaning::Bytes) || has(Meaning::Checksum))))
}

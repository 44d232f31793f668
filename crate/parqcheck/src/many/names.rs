//! Which members are one table, whatever their extensions and schema prefixes.

use std::collections::{BTreeMap, HashMap};

const EXTENSIONS: [&str; 18] = [
    "parquet", "parq", "pq", "snappy", "gz", "zstd", "zip", "sql", "ddl", "json", "jsonl", "contract",
    "avsc", "proto", "yml", "yaml", "csv", "txt",
];

fn without_extension(mut name: &str) -> &str {
    while let Some((stem, _)) = name
        .rsplit_once('.')
        .filter(|(_, end)| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
    {
        name = stem;
    }
    name
}

/// `orders` for `public.orders` and for `orders.parquet`. The `2` of `v1.2` is no name.
pub fn bare(name: &str) -> &str {
    let stem = without_extension(name);
    stem.rsplit_once('.')
        .map(|(_, last)| last)
        .filter(|last| last.starts_with(|letter: char| !letter.is_ascii_digit()))
        .unwrap_or(stem)
}

/// `sales.orders` for `project.sales.orders`.
fn with_schema(name: &str) -> &str {
    let stem = without_extension(name);
    stem.rmatch_indices('.').nth(1).map_or(stem, |(at, _)| &stem[at + 1..])
}

/// The shortest form of each name that no other of them has too.
pub fn short<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let forms: [fn(&str) -> &str; 3] = [bare, with_schema, without_extension];
    let counts = forms.map(|form| {
        let mut counts = HashMap::<String, usize>::new();
        for name in names {
            *counts.entry(form(name).to_lowercase()).or_default() += 1;
        }
        counts
    });
    let shortest = |name: &&'a str| {
        let mut candidates = forms.iter().zip(&counts).map(|(form, counts)| (form(name), counts));
        candidates
            .find(|(short, counts)| counts.get(&short.to_lowercase()) == Some(&1))
            .map_or(*name, |(short, _)| short)
    };
    names.iter().map(shortest).collect()
}

/// For each source, the target that is the same table. The longest form of their names decides, and only if no other
/// member still without a partner has it too.
pub fn partners(sources: &[&str], targets: &[&str]) -> Vec<Option<usize>> {
    let forms: [fn(&str) -> &str; 4] = [|whole| whole, without_extension, with_schema, bare];
    let (mut partners, mut is_taken) = (vec![None; sources.len()], vec![false; targets.len()]);
    for (form, minds_case) in forms.into_iter().flat_map(|form| [(form, true), (form, false)]) {
        let key = |name: &str| if minds_case { form(name).to_owned() } else { form(name).to_lowercase() };
        let mut bearers: BTreeMap<String, [Vec<usize>; 2]> = BTreeMap::new();
        for at in (0..sources.len()).filter(|at| partners[*at].is_none()) {
            bearers.entry(key(sources[at])).or_default()[0].push(at);
        }
        for at in (0..targets.len()).filter(|at| !is_taken[*at]) {
            bearers.entry(key(targets[at])).or_default()[1].push(at);
        }
        for [old, new] in bearers.values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                (partners[old], is_taken[new]) = (Some(new), true);
            }
        }
    }
    partners
}

//! A policy's part for one member of many checks, and the findings about members without a partner.

use serde_json::{Map, Value};

use super::consumers::Consumer;
use super::{Draft, Policy, Rule};
use crate::error::Result;
use crate::schema::Path;
use crate::words::listed;

impl Policy {
    /// The names under `members`, each with its own part.
    pub fn members(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.document.get("members").and_then(Value::as_object).into_iter().flatten()
    }

    /// The findings on a table that only one side has. Its loss breaks all its consumers, even if it is accepted.
    pub fn without_partner(&self, rule: Rule, table: &str, predicate: &str) -> Vec<Draft> {
        let title = |Consumer { name, owner, .. }: &Consumer| {
            owner.as_ref().map_or_else(|| name.clone(), |owner| format!("{name} ({owner})"))
        };
        let broken = if rule == Rule::TableRemoved { &self.consumers[..] } else { &[] };
        let titles: Vec<String> = broken.iter().map(title).collect();
        let breaks =
            if titles.is_empty() { String::new() } else { format!(", which breaks {}", listed(&titles, 5)) };
        let of_consumer = |(consumer, title): (&Consumer, &String)| {
            unpaired(
                Rule::ConsumerBroken,
                &consumer.name,
                format!("{title} breaks: the table {table} is gone."),
            )
        };
        let own = unpaired(rule, table, format!("The table {table} {predicate}{breaks}."));
        [own].into_iter().chain(broken.iter().zip(&titles).map(of_consumer)).collect()
    }

    /// This policy with a member's part over it: lists are joined, objects merged, and other values replaced.
    pub fn with_part(&self, part: Option<&Value>) -> Result<Self> {
        let shared = self.document.iter().filter(|(key, _)| *key != "members");
        let mut document =
            Value::Object(shared.map(|(key, value)| (key.clone(), value.clone())).collect::<Map<_, _>>());
        if let Some(part) = part {
            merge(&mut document, part);
        }
        Self::from_json(&document)
    }
}

fn merge(base: &mut Value, part: &Value) {
    match (base, part) {
        (Value::Array(base), Value::Array(more)) => base.extend(more.iter().cloned()),
        (Value::Object(base), Value::Object(more)) => {
            more.iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, value) => *base = value.clone(),
    }
}

pub fn unpaired(rule: Rule, name: &str, message: String) -> Draft {
    Draft { subject: Some(name.to_owned()), ..Draft::new(rule, Path::default(), message) }
}

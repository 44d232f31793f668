//! What a finding calls the two things that it is about.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::Rule;
use crate::mode::Mode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    #[default]
    Load,
    Delivery,
    Reader,
    /// A dataset's own finding.
    Audit,
    /// One table, before and after.
    History,
}

/// A rule's record in one voice.
pub struct Wording {
    pub title: &'static str,
    pub why: String,
    pub remedy: String,
}

impl Voice {
    pub fn of(mode: Mode) -> Self {
        match mode {
            Mode::Load => Self::Load,
            Mode::Delivery => Self::Delivery,
            Mode::Reader => Self::Reader,
        }
    }

    /// The source and the target, each as it follows "the".
    pub fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Load => ["source", "target"],
            Self::Delivery => ["data", "contract"],
            Self::Reader => ["data", "reader"],
            Self::Audit => ["data", "table"],
            Self::History => ["old schema", "new schema"],
        }
    }

    /// Whether data is held against what is expected of it, so that nothing "changes" from one side to the other.
    pub fn is_about_data(self) -> bool {
        matches!(self, Self::Delivery | Self::Reader)
    }

    pub fn wording(self, rule: Rule) -> &'static Wording {
        type Wordings = OnceLock<HashMap<Rule, Wording>>;
        static LOAD: Wordings = OnceLock::new();
        static DELIVERY: Wordings = OnceLock::new();
        static READER: Wordings = OnceLock::new();
        static AUDIT: Wordings = OnceLock::new();
        static HISTORY: Wordings = OnceLock::new();
        let wordings = match self {
            Self::Load => &LOAD,
            Self::Delivery => &DELIVERY,
            Self::Reader => &READER,
            Self::Audit => &AUDIT,
            Self::History => &HISTORY,
        };
        &wordings.get_or_init(|| Rule::ALL.iter().map(|rule| (*rule, self.reword(*rule))).collect())[&rule]
    }

    fn reword(self, rule: Rule) -> Wording {
        let ([source, target], record) = (self.nouns(), rule.record());
        let say = |text: &str| {
            text.replace("he source", &format!("he {source}")).replace("he target", &format!("he {target}"))
        };
        let title = match rule {
            Rule::ColumnRemoved if self == Self::Delivery => "Column not in the contract",
            Rule::TypeNarrowed if self.is_about_data() => "Type too wide",
            Rule::TypeWidened if self.is_about_data() => "Type narrower than expected",
            Rule::TypeChanged if self.is_about_data() => "Type differs",
            _ => record.title,
        };
        Wording { title, why: say(record.why), remedy: say(record.remedy) }
    }
}

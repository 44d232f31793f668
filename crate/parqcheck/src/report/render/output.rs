//! What the crate and its hosts need to know of an output, and the macro that lists them.

use crate::report::{ManyReport, Report};

pub struct Output {
    pub one: fn(&Report) -> String,
    pub many: fn(&ManyReport) -> String,
    /// Set if `--format` takes it: what the help says of it, if anything.
    pub help: Option<&'static str>,
    /// Set if the page has a button for it.
    pub download: Option<Download>,
}

#[derive(Clone, Copy, Debug)]
pub struct Download {
    pub title: &'static str,
    pub file: &'static str,
    pub media_type: &'static str,
}

/// Makes `Format` from rows of a variant and its [`Output`].
macro_rules! outputs {
    ($($(#[$doc:meta])* $variant:ident => $output:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExportFormat"))]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn output(self) -> Output {
                crate::build::require_full();
                match self {
                    $(Self::$variant => $output,)*
                }
            }
        }
    };
}

pub(super) use outputs;

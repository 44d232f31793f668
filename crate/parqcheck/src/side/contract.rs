//! A side, written as a contract.

use serde_json::Value;

use super::{SchemaFormat, Side};
use crate::mode::Mode;
use crate::read::declared::contract;

impl Side {
    /// Without a `mode`, a side that is a contract keeps its own, and any other asks that data keep the contract. A
    /// side that was not read whole has no contract, which would vouch for files unseen.
    pub(crate) fn as_contract(&self, mode: Option<Mode>, policy: Option<&Value>) -> Option<String> {
        let stored = self.declared().filter(|declared| declared.format == SchemaFormat::Contract);
        let own = stored.map(|contract| contract.mode.unwrap_or(Mode::Load));
        let mode = Some(mode.or(own).unwrap_or(Mode::Delivery)).filter(|mode| *mode != Mode::Load);
        let schema = self.schema().filter(|_| self.errors.is_empty())?;
        Some(contract::write_in_mode(
            mode,
            schema,
            self.partition_keys().as_deref(),
            self.ignores_case(),
            policy,
        ))
    }
}

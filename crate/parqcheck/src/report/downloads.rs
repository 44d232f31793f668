//! What a user keeps of one side: its contract, and the list of its files to quarantine.

use serde_json::Value;

use super::render::{Format, render};
use super::{JudgeOptions, Report};
use crate::mode::Mode;
use crate::policy::Policy;
use crate::side::Side;

/// A side that was not read whole has no contract, which would vouch for files unseen.
pub fn contract(side: &Side, policy: &Policy) -> Option<String> {
    contract_in_mode(side, policy, None)
}

/// Unless `mode`, the policy or a contract that the side is says otherwise, data must keep the contract.
pub fn contract_in_mode(side: &Side, policy: &Policy, mode: Option<Mode>) -> Option<String> {
    let document = (!policy.document.is_empty()).then(|| Value::Object(policy.document.clone()));
    side.as_contract(mode.or(policy.mode), document.as_ref())
}

/// One path a line: the offending files of the side alone, under the default policy.
pub fn offenders(side: &Side) -> String {
    render(&Report::new(side, None, &JudgeOptions::default()), Format::Offenders)
}

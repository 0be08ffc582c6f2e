//! Adds the QOS, accounts and users that the dump names and the files lack.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::text::counted;

use super::{Guesses, value_of};
use crate::site::log::{Job, Log};
use crate::site::names::Names;
use crate::{DumpClock, SiteError};

pub(super) fn guess(
    log: &Log<'_>,
    clock: &DumpClock,
    guesses: &mut Guesses<'_>,
) -> Result<(), SiteError> {
    let built = guesses.configuration.build(clock)?;
    let names = Names::new(&built);

    let is_missing = |name: &&str| !name.is_empty() && names.qos(name).is_none();
    let missing_qos: BTreeSet<&str> = log.jobs.iter().map(Job::qos).filter(is_missing).collect();
    if !missing_qos.is_empty() {
        let text = "The dump names these QOS, and no file describes them.";
        guesses.add(text.into(), &format!("add QOS={}", value_of(missing_qos)))?;
    }

    let mut missing_users: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (user, account) in log.jobs.iter().map(|job| names.user_and_account(job)) {
        if names.association(user, account).is_none() {
            missing_users.entry(account).or_default().insert(user);
        }
    }
    for (account, users) in missing_users {
        let text = format!(
            "The dump shows {} in the account {account:.40} whom no file describes. Each has one share.",
            counted(users.len() as u64, "user")
        );
        guesses
            .add(text, &format!("add User={} Account={}", value_of(users), value_of([account])))?;
    }
    Ok(())
}

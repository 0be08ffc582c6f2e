//! Lists of trackable resources (TRES), such as `cpu=64,mem=1T`, and of a node's generic ones, such as `gpu:a100:4`.

use gridloom_base::text::did_you_mean;
use gridloom_cluster::{Gpus, TresLimit, TresWeights};
use gridloom_formats::slurm::memory_mib;

use super::limits::MOST_GPUS_ON_A_NODE;
use super::settings::{is_among, items, quoted};

const MODELLED: &str = "cpu mem node gres/gpu";
/// Any name with a `/`, such as `license/matlab` or `gres/gpu:a100`, is a resource too.
const OTHERS: &str = "billing energy vmem pages";

fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    items(list).map(|item| item.split_once('=').unwrap_or((item, "")))
}

fn value_of<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    pairs(list).filter(|(known, _)| known.eq_ignore_ascii_case(name)).last().map(|(_, value)| value)
}

fn check(list: &str, example: &str, is_good: impl Fn(&str, &str) -> bool) -> Result<(), String> {
    for (name, value) in pairs(list) {
        if value.is_empty() {
            return Err(format!(
                "{} is not a resource with a number, such as {example}.",
                quoted(name)
            ));
        }
        if !is_among(name, MODELLED) && !is_among(name, OTHERS) && !name.contains('/') {
            let meant = if is_among(name, "gpu gpus") { "gres/gpu" } else { name };
            let hint = did_you_mean(meant, MODELLED.split(' '));
            return Err(format!("{} is not a resource.{hint}", quoted(name)));
        }
        if is_among(name, MODELLED) && !is_good(name, value) {
            return Err(format!("{} is not a number for {name}, as in {example}.", quoted(value)));
        }
    }
    Ok(())
}

/// The items of a list that name resources which the model does not count.
pub(super) fn left_out(list: &str) -> Vec<&str> {
    let is_left_out = |item: &&str| {
        let (name, value) = item.split_once('=').unwrap_or((item, ""));
        !is_among(name, MODELLED) && value != "-1"
    };
    items(list).filter(is_left_out).collect()
}

pub(super) fn check_limit(list: &str) -> Result<(), String> {
    check(list, "cpu=64,mem=1T", |name, value| value == "-1" || amount(name, value).is_some())
}

fn amount(name: &str, value: &str) -> Option<u64> {
    if name.eq_ignore_ascii_case("mem") { memory_mib(value) } else { value.parse().ok() }
}

pub(super) fn limit(list: &str) -> TresLimit {
    let most = |name| amount(name, value_of(list, name)?);
    TresLimit {
        cpus: most("cpu"),
        memory_mib: most("mem"),
        nodes: most("node"),
        gpus: most("gres/gpu"),
    }
}

/// As `sacctmgr` does, this changes the resources that `changes` names, and keeps the others. -1 clears one.
pub(super) fn changed_limit(old: &str, changes: &str) -> String {
    let kept = pairs(old).filter(|(name, _)| value_of(changes, name).is_none());
    let all = kept.chain(pairs(changes)).filter(|&(_, value)| value != "-1");
    all.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
}

pub(super) fn check_weights(list: &str) -> Result<(), String> {
    check(list, "CPU=1,Mem=0.25G", |name, value| weight(name, value).is_some())
}

/// `Mem=0.25G` is a quarter for each GiB, so a unit divides the weight.
fn weight(name: &str, value: &str) -> Option<f64> {
    const LARGEST: f64 = u32::MAX as f64;
    let number = value.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = value[number.len()..].to_ascii_uppercase();
    let mut units = ["", "K", "M", "G", "T", "P"].into_iter();
    let power = units.position(|known| known == unit)?;
    let mut divisor = (1_u64 << (10 * power)) as f64;
    if name.eq_ignore_ascii_case("mem") && power > 0 {
        divisor /= f64::from(1 << 20);
    }
    let number: f64 = number.parse().ok()?;
    (number.abs() <= LARGEST).then_some(number / divisor)
}

pub(super) fn weights(list: &str) -> TresWeights {
    let of = |name| value_of(list, name).and_then(|value| weight(name, value)).unwrap_or(0.0);
    TresWeights { cpu: of("cpu"), memory_mib: of("mem"), node: of("node"), gpu: of("gres/gpu") }
}

/// The items of a node's `Gres`, without the sockets that `scontrol` adds, as in `gpu:4(S:0,1)`.
pub(super) fn without_sockets(gres: &str) -> String {
    let mut pieces = gres.split('(');
    let first = pieces.next().unwrap_or_default();
    let after_brackets = pieces.map(|piece| piece.split_once(')').map_or("", |(_, after)| after));
    std::iter::once(first).chain(after_brackets).collect()
}

fn is_gpu(item: &str) -> bool {
    item.split(':').next().is_some_and(|name| name.eq_ignore_ascii_case("gpu"))
}

/// The generic resources in a node's `Gres` that are not GPUs.
pub(super) fn other_gres(gres: &str) -> Vec<&str> {
    items(gres).filter(|item| !is_gpu(item)).collect()
}

/// Reads the GPUs of a node's `Gres`, in which each item is `gpu[:TYPE][:no_consume][:COUNT]`.
pub(super) fn gpus(gres: &str) -> Result<Vec<Gpus>, String> {
    let mut all: Vec<Gpus> = Vec::new();
    let mut total = 0_u32;
    for item in items(gres).filter(|item| is_gpu(item)) {
        let parts: Vec<&str> =
            item.split(':').skip(1).filter(|&part| part != "no_consume").collect();
        let (kind, count) = match parts[..] {
            [] => ("", "1"),
            [only] if only.starts_with(char::is_alphabetic) => (only, "1"),
            [count] => ("", count),
            [kind, count] => (kind, count),
            _ => ("", ""),
        };
        let count: u32 = count
            .parse()
            .map_err(|_| format!("{} is not of the form gpu:4 or gpu:a100:4.", quoted(item)))?;
        total = total.saturating_add(count);
        if total > MOST_GPUS_ON_A_NODE {
            return Err(format!("the limit is {MOST_GPUS_ON_A_NODE} GPUs on a node."));
        }
        match all.iter_mut().find(|gpus| gpus.kind == kind) {
            Some(gpus) => gpus.count += count,
            None if count > 0 => all.push(Gpus { kind: kind.into(), count }),
            None => {}
        }
    }
    Ok(all)
}

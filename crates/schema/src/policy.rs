//! The names of the batch model's rules.

use crate::Span;
use crate::scenario::{Formulas, PolicyParts, Predict, Reservations};

const GREEN_HOLD: Span = Span::from_secs(12.0 * 3_600.0);

named_enum! {
    /// How a site picks jobs from its own queue.
    LocalPolicy, "local policy" {
        Fcfs = "FCFS": "First come, first served: a job that does not fit blocks all behind it.",
        Lsf = "LSF": "Largest size first: the widest job goes first, and blocks all behind it.",
        Easy = "EASY" | "BEFF": "Backfilling: a job may jump the queue if that does not delay the first in line.",
        Sjf = "SJF": "Shortest job first, by estimate. No backfilling.",
        Sjbf = "SJBF" | "EASY-SJBF": "EASY that backfills the shortest estimates first.",
        Conservative = "Conservative": "Backfilling in which every queued job holds a reservation.",
        Formula = "Formula": "Your own order for the queue, lowest value first.",
        EasyPlusPlus = "EASY++": "SJBF that believes the mean of the user's last two jobs, and corrects that in steps.",
        Saf = "SAF": "EASY with the smallest area first: estimate times processors.",
        Wfp3 = "WFP3": "EASY that favours wide jobs, and those that have waited long for their length.",
        Unicep = "UNICEP" | "UNICEF": "EASY that favours narrow jobs, and those that wait long for their length.",
        F1 = "F1": "EASY in the first order that Carastan-Santos and de Camargo learned.",
        F2 = "F2": "EASY in the second order that Carastan-Santos and de Camargo learned.",
        F3 = "F3": "EASY in the third order that Carastan-Santos and de Camargo learned.",
        F4 = "F4": "EASY in the fourth order that Carastan-Santos and de Camargo learned.",
        Green = "Green": "EASY that holds a job back for up to 12 hours, if it would then run on cleaner power.",
    }
}

impl LocalPolicy {
    /// The parts that make this policy. Those of Conservative only come near it, as it keeps its reservations
    /// from pass to pass.
    pub fn parts(self, formulas: &Formulas) -> PolicyParts {
        let easy = PolicyParts::default();
        let ordered = |order: &str| PolicyParts { order: Some(order.into()), ..easy.clone() };
        let blocking = |parts| PolicyParts { reservations: Reservations::NONE, ..parts };
        match self {
            Self::Fcfs => blocking(easy),
            Self::Lsf => blocking(ordered("-width")),
            Self::Easy => easy,
            Self::Sjf => blocking(ordered("estimate")),
            Self::Sjbf => PolicyParts { backfill_order: Some("estimate".into()), ..easy },
            Self::Conservative => PolicyParts { reservations: Reservations::All, ..easy },
            Self::Formula if formulas.backfill => ordered(&formulas.order),
            Self::Formula => blocking(ordered(&formulas.order)),
            Self::EasyPlusPlus => PolicyParts {
                backfill_order: Some("prediction".into()),
                predict: Predict::LastTwo,
                ..easy
            },
            Self::Saf => ordered("estimate * width"),
            Self::Wfp3 => ordered("-(wait / max(estimate, 1))^3 * width"),
            // The logarithm of one processor is 0, so such a job counts as having two.
            Self::Unicep => ordered("-wait / (log2(max(width, 2)) * max(estimate, 1))"),
            Self::F1 => ordered("log10(max(estimate, 1)) * width + 870 * log10(max(submit, 1))"),
            Self::F2 => ordered("sqrt(estimate) * width + 25600 * log10(max(submit, 1))"),
            Self::F3 => ordered("estimate * width + 6860000 * log10(max(submit, 1))"),
            Self::F4 => ordered("estimate * sqrt(width) + 530000 * log10(max(submit, 1))"),
            Self::Green => PolicyParts { hold: Some(GREEN_HOLD), ..easy },
        }
    }
}

named_enum! {
    /// How the grid picks a site for an arriving job.
    Broker, "broker" {
        Random = "Random": "Any site that is wide enough, at random.",
        MinLp = "Min_Lp": "The site with the fewest jobs per processor.",
        MinPl = "Min_PL": "The site with the least total job width per processor.",
        MinLb = "Min_LB": "The site with the least remaining work per processor.",
        MinCt = "Min_CT": "The site that would finish all its jobs soonest.",
        MinSt = "Min_ST": "The site that would start this job soonest.",
        MinWt = "Min_WT": "The site whose jobs would wait least on average.",
        MinTa = "Min_TA": "The site whose jobs would have the least mean turnaround.",
        MinU = "Min_U": "The site whose plan would have the lowest utilization.",
        MinSwct = "Min_SWCT": "The site with the least sum of completion times, weighted by work.",
        MinSwwt = "Min_SWWT": "The site with the least sum of waits, weighted by work.",
        Formula = "Formula": "The site with the lowest value of your own formula.",
        MinCo2 = "Min_CO2": "The site that would finish this job soonest, with its carbon there counted as a delay.",
    }
}

impl Broker {
    /// Whether it reads a tentative schedule, and so takes a planning policy.
    pub fn plans(self) -> bool {
        match self {
            Self::Random | Self::MinLp | Self::MinPl | Self::MinLb => false,
            Self::MinCt
            | Self::MinSt
            | Self::MinWt
            | Self::MinTa
            | Self::MinU
            | Self::MinSwct
            | Self::MinSwwt
            | Self::Formula
            | Self::MinCo2 => true,
        }
    }
}

named_enum! {
    /// What schedulers are told about a job's length.
    #[derive(Default)]
    Estimates, "kind of estimate" {
        #[default]
        User = "user": "Schedulers see the time that each user asked for.",
        Exact = "exact": "Schedulers see each job's logged run time.",
    }
}

named_enum! {
    /// What happens to a job that outlasts its estimate.
    #[derive(Default)]
    Overrun, "overrun rule" {
        #[default]
        Run = "run": "A job that outlasts its estimate runs on.",
        Kill = "kill": "A job is killed when it reaches its estimate.",
    }
}

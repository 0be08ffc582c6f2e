//! The names of the batch model's rules.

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
            | Self::Formula => true,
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

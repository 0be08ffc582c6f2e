//! The fields of a job that a table can give, and the headings under which tables give them.

/// What a field's cells hold, and so which units it can have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Instant,
    Duration,
    Count,
    Memory,
    /// A name. Any text is a value, even `none`.
    Label,
    Other,
}

/// Declares the fields from entries of the form `Variant, Kind, "name in --columns": [headings]`.
macro_rules! fields {
    ($($(#[$doc:meta])* $field:ident, $kind:ident, $key:literal: [$($name:literal),+];)+) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Field { $($(#[$doc])* $field,)+ }

        pub(super) const FIELDS: &[Field] = &[$(Field::$field),+];
        /// The headings of each field, in order of preference, and with letters and digits only.
        pub(super) const NAMES: &[&[&str]] = &[$(&[$($name),+]),+];

        impl Field {
            pub fn kind(self) -> Kind {
                match self { $(Self::$field => Kind::$kind,)+ }
            }

            pub fn key(self) -> &'static str {
                match self { $(Self::$field => $key,)+ }
            }
        }
    };
}

fields! {
    Id, Label, "id": [
        "jobid", "id", "jobidraw", "job", "jobnumber", "jobuniqueid", "idjob", "jid", "cobaltjobid", "taskid", "name"
    ];
    Submit, Instant, "submit": [
        "submit", "submittime", "submitted", "submission", "submissiontime", "subtime", "arrival", "arrivaltime",
        "release", "releasetime", "timesubmit", "submittedtime", "submitdate", "creationtime", "queuedtimestamp"
    ];
    Eligible, Instant, "eligible": ["eligible", "eligibletime", "timeeligible"];
    Start, Instant, "start": [
        "start", "starttime", "startingtime", "started", "timestart", "startdate", "scheduledtime", "starttimestamp"
    ];
    End, Instant, "end": [
        "end", "endtime", "finish", "finishtime", "timeend", "enddate", "complete", "deletiontime", "endtimestamp"
    ];
    Run, Duration, "runtime": [
        "elapsedraw", "elapsed", "runtime", "run", "realtime", "duration", "executiontime", "processingtime", "burst",
        "bursttime", "length", "elapsedtime", "wallclockused"
    ];
    /// The time from the submit to the end.
    Turnaround, Duration, "turnaround": ["turnaround"];
    Suspended, Duration, "suspended": ["suspended", "timesuspended"];
    CpuTime, Duration, "cputime": ["cputimeraw", "cputime"];
    Width, Count, "procs": [
        "alloccpus", "ncpus", "alloctres", "procs", "processors", "nprocs", "cpus", "cores", "width", "size", "res",
        "requestednumberofresources", "processorsused", "numcoresalloc", "cpusalloc", "coresused", "numcpus",
        "numcores", "ncores", "cpucount", "cpunum", "numprocs", "slots"
    ];
    /// It gives the width of a job that has no allocated processors.
    Requested, Count, "requested_procs": [
        "reqcpus", "reqtres", "reqprocs", "requestedprocessors", "processorsreq", "numcoresreq", "cpusreq",
        "coresrequested", "cpumilli", "cpu"
    ];
    /// It gives the width of a job that has no count of processors at all.
    Nodes, Count, "nodes": [
        "nodes", "nnodes", "allocnodes", "nodesalloc", "numnodesalloc", "nodesused", "numnodes", "nodecount",
        "nodenum", "reqnodes", "nodesreq"
    ];
    Estimate, Duration, "estimate": [
        "timelimitraw", "timelimit", "estimate", "estimated", "estimatedruntime", "walltime", "requestedtime",
        "reqtime", "limit", "wallclockreq", "wallclocklimit", "walltimereq", "requestedwalltime"
    ];
    Wait, Duration, "wait": ["wait", "waittime", "waitingtime"];
    /// Slurm's list of a job's processors, memory, nodes and GPUs.
    Resources, Other, "resources": ["alloctres", "reqtres"];
    Memory, Memory, "memory": [
        "memory", "memorymib", "memorymb", "memorygb", "memorygib", "memalloc", "reqmem", "reqmemtotal", "memreq",
        "memcapacity", "mem", "memmb", "memgb"
    ];
    Gpus, Count, "gpus": [
        "gpus", "ngpus", "numgpus", "numgpu", "gpunum", "gpucount", "numgpusalloc", "gpusalloc", "gpusreq",
        "allocgres", "reqgres", "gpu"
    ];
    /// The part of each of its GPUs that a job has.
    GpuShare, Count, "gpu_share": ["gpumilli"];
    NodeList, Other, "node_list": ["nodelist", "hostname"];
    User, Label, "user": ["user", "username", "userid", "uid", "owner", "iduser", "usr", "usernamegenid"];
    Account, Label, "account": ["account", "accountid", "project", "projectname", "projectnamegenid"];
    Partition, Label, "partition": ["partition", "queue", "partitionid", "partitionidx", "queuename", "vc"];
    Qos, Label, "qos": ["qos"];
    Site, Label, "site": ["site", "origin", "cluster"];
    Log, Label, "log": ["log", "workloadname"];
    Priority, Other, "priority": ["priority", "prio"];
    Status, Other, "status": ["state", "status", "finalstate", "jobstate", "jobstatus", "podphase"];
    SubmitLine, Label, "submit_line": ["submitline"];
}

impl Field {
    pub fn names(self) -> &'static [&'static str] {
        NAMES[self as usize]
    }
}

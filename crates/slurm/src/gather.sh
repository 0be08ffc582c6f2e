#!/bin/sh
# Gathers what Gridloom needs to replay a Slurm cluster. It only reads, and needs no privileges.
#
#     sh gather.sh [-n] [DAYS]
#
# It writes the jobs of the last DAYS days (30) to sacct.txt, and the settings to settings.txt.
# -n replaces the names of users, accounts, jobs and reservations, and drops paths, addresses and comments.
set -eu
hides=no
if [ "${1-}" = -n ]; then hides=yes; shift; fi
days=${*:-30}
case $days in '' | *[!0-9]*) echo "Usage: sh gather.sh [-n] [DAYS]" >&2; exit 2 ;; esac
for file in sacct.txt settings.txt; do
    if [ -e $file ]; then echo "$file exists. Run this in an empty folder." >&2; exit 1; fi
done
export LC_ALL=C SLURM_BITSTR_LEN=0
unset SLURM_TIME_FORMAT
raw=$(mktemp -d)
trap 'rm -rf "$raw"' EXIT
trap 'exit 1' HUP INT TERM

columns=JobID,JobIDRaw,JobName,User,Account,Partition,QOS,Submit,Eligible,Start,End,ElapsedRaw,Timelimit,State
columns=$columns,ExitCode,NNodes,ReqNodes,ReqCPUS,AllocCPUS,ReqMem,ReqTRES,AllocTRES,NodeList,Priority,Reason
columns=$columns,Flags,Reservation,Constraints
limits=Priority,GrpJobs,GrpTRES,GrpSubmit,GrpWall,GrpTRESMins,GrpTRESRunMins,MaxJobs,MaxTRES,MaxTRESPerNode
limits=$limits,MaxSubmit,MaxWall,MaxTRESMins,QOS,DefaultQOS
# A job's name may hold a "|", so the columns are parted by a control character until the names are replaced.
mark='|'
if [ $hides = yes ]; then mark=$(printf '\037'); fi
dump() { sacct -a -X --duplicates --noconvert -S "now-${days}days" -P --delimiter="$mark" -o "$1" >"$raw/sacct.txt"; }
show() { "$@" >"$raw/part" && cat "$raw/part" >>"$raw/settings.txt" || echo "Going on without: $*" >&2; }

# Before 21.08, sacct has no SubmitLine.
dump $columns,SubmitLine || dump $columns
: >"$raw/settings.txt"
show scontrol show config
show scontrol -a show nodes
show scontrol -a show partition
show scontrol show reservation
show sacctmgr -P show reservation "Start=now-${days}days" format=Name,Start,End,NodeNames,Flags
show sacctmgr -P show qos
show sacctmgr -P show assoc format=Cluster,Account,User,Partition,ParentName,Share,$limits
show sshare -a -l -P

if [ $hides = no ]; then cp "$raw/sacct.txt" "$raw/settings.txt" .; else awk '
function among(word, words) { return index(" " words " ", " " word " ") }
function alias(kind, name,    indent) {
    match(name, /^ */); indent = substr(name, 1, RLENGTH); name = substr(name, RLENGTH + 1)
    if (name == "" || name == "root") return indent name
    if (!((kind, name) in aliases)) aliases[kind, name] = kind (++counts[kind])
    return indent aliases[kind, name]
}
# Keeps only the options that bear on scheduling. A long option may be cut short.
function submit_line(text,    words, count, i, word, name, kept, takes_next) {
    count = split(text, words, " "); kept = words[1]; sub(/.*\//, "", kept)
    if (!among(kept, "sbatch srun salloc")) return ""
    for (i = 2; i <= count; i++) {
        word = name = words[i]
        if (word !~ /^-./ || word == "--") return kept (word == ":" ? " :" : " script")
        if (word ~ /^--/) sub(/=.*/, "", name); else name = substr(word, 1, 2)
        takes_next = name == word
        if (name == "--wrap") return kept " --wrap=script"
        if (index(SWITCHES, " " name)) { if (word ~ /^[-a-zA-Z0-9=]+$/) kept = kept " " word }
        else if (index(KEPT, " " name)) {
            if (takes_next) word = word " " words[++i]
            if (word !~ /[\/@]/ || word ~ /gres\/gpu/) kept = kept " " word
        } else if (takes_next && name != "--wait" && index(DROPPED, " " name)) i++
    }
    return kept
}
function row(file, mark,    cells, count, i, cell, out) {
    count = split($0, cells, mark)
    if (count < width) return
    for (i = width + 1; i <= count; i++) cells[width] = cells[width] "|" cells[i]
    for (i = 1; i <= width; i++) {
        cell = cells[i]
        if (headings[i] in KINDS) cell = alias(KINDS[headings[i]], cell)
        if (headings[i] == "SubmitLine") cell = submit_line(cell)
        if (headings[i] == "State") sub(/ by .*/, "", cell)
        out = (i > 1 ? out "|" : "") cell
    }
    print out > file
}
function header(file, mark) {
    width = split($0, headings, mark)
    gsub("[" mark "]", "|")
    print > file
}
BEGIN {
    KINDS["User"] = "user"; KINDS["JobName"] = "job"; KINDS["Reservation"] = "reservation"
    KINDS["Account"] = KINDS["ParentName"] = KINDS["Par Name"] = "account"
    SWITCHES = " -H -O -s --contiguous --exclusive --hold --nice --no-requeue --overcommit"
    SWITCHES = SWITCHES " --oversubscribe --requeue --spread-job"
    KEPT = " -a -b -C -c -d -G -N -n -p -q -S -t -w -x --array --begin --constraint --core-spec --cpus-per-gpu"
    KEPT = KEPT " --cpus-per-task --deadline --dependency --exclude --gpus-per-node --gpus-per-task --gres"
    KEPT = KEPT " --kill-on-invalid-dep --mem-per-cpu --mem-per-gpu --nodelist --nodes --ntasks-per-node --partition"
    KEPT = KEPT " --prefer --priority --qos --switches --tasks-per-node --time-min --tmp"
    DROPPED = " -A -B -D -e -F -i -J -L -M -m -o --account --chdir --clusters --comment --cpu-bind --distribution"
    DROPPED = DROPPED " --error --export --hint --input --job-name --licenses --mail-type --mail-user --mpi"
    DROPPED = DROPPED " --open-mode --output --reservation --signal --threads-per-core --wckey"
    SETTINGS = "^(Priority|Preempt|Sched|Select|Topology|Dependency|DefMem|MaxMem|Job(Defaults|Requeue|SubmitPlugins)"
    SETTINGS = SETTINGS "|AccountingStorageEnforce|ClusterName|SLURM_VERSION|SuspendTime|OverTimeLimit|CompleteWait)"
    FIELDS = "^((Node|Partition|Reservation)Name|CPUTot|CoresPerSocket|CoreSpecCount|CPUSpecList|Sockets|Boards"
    FIELDS = FIELDS "|ThreadsPerCore|RealMemory|MemSpecLimit|AvailableFeatures|Gres|State|Weight|Nodes|TotalNodes|QoS"
    FIELDS = FIELDS "|(Allow|Deny)Qos|(Def|Max|Min|Priority|Over|Exclusive)[A-Za-z]*|GraceTime|LLN|PreemptMode"
    FIELDS = FIELDS "|JobDefaults|TRESBillingWeights|StartTime|EndTime|Duration|Flags|CoreIDs)="
}
FILENAME ~ /sacct.txt$/ {
    if (FNR == 1) { mark = substr($0, length("JobID") + 1, 1); header("sacct.txt", mark) }
    else if (/^[0-9]/) row("sacct.txt", mark)
    next
}
/^Name\|/ { if (/TimeStart/) KINDS["Name"] = "reservation"; else delete KINDS["Name"] }
/^(Name|Cluster|Account)\|/ { header("settings.txt", "|"); in_table = 1; next }
in_table { row("settings.txt", "|"); next }
/^(Configuration data as of|No reservations|$)/ { print > "settings.txt"; next }
$2 == "=" && /^[A-Z]/ {
    if ($1 ~ SETTINGS && $1 !~ /^Priority.*Parameters/) print > "settings.txt"
    else if ($1 == "AuthInfo" && match($0, /cred_expire=[0-9]+/))
        print "AuthInfo = " substr($0, RSTART, RLENGTH) > "settings.txt"
    else if ($1 ~ /^(Licenses|(Prolog|Epilog)(Slurmctld)?)(\[0\])?$/ && $3 != "(null)")
        print $1 " = hidden" > "settings.txt"
    next
}
!/^ *(Reason|Comment|Extra|OS)=/ {
    line = ""
    for (i = 1; i <= NF; i++) {
        if ($i ~ /^ReservationName=/) line = "ReservationName=" alias("reservation", substr($i, 17))
        else if ($i ~ FIELDS) line = line (i == 1 && /^[A-Z]/ ? "" : " ") $i
    }
    if (line != "") print line > "settings.txt"
}' "$raw/sacct.txt" "$raw/settings.txt"; fi
echo "Wrote sacct.txt and settings.txt. Replay them with: gridloom cluster sacct.txt settings.txt"

#!/usr/bin/env bash
# Runs a study through a real Slurm of one node, and compares its results with a plain run's.
# It needs root, Debian's slurm-wlm and munge, and iproute2. Usage: one-node.sh PATH/TO/gridloom
set -euo pipefail

# Slurm's daemons listen on every address, so they get a network that has only loopback.
if [ -z "${IS_ISOLATED:-}" ]; then
  IS_ISOLATED=1 exec unshare --net "$0" "$(realpath "$1")"
fi
ip link set lo up
# Names resolve only on a host that has some address besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

gridloom=$1
home=$(mktemp -d)
trap 'kill $(jobs -p); wait; rm -r "$home"' EXIT
chmod 755 "$home"
cd "$home"
mkdir state spool
export SLURM_CONF=$home/slurm.conf
cat > slurm.conf <<END
ClusterName=trial
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
NodeName=node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=node Default=YES
END

mungekey --create --keyfile munge.key
munged --foreground --force --key-file "$home/munge.key" --socket "$home/munge.socket" \
  --pid-file "$home/munged.pid" --seed-file "$home/munged.seed" 2> munged.log &
sleep 1
slurmctld -D 2> slurmctld.log &
slurmd -D -N node 2> slurmd.log &

"$gridloom" run --out plain > /dev/null
"$gridloom" run --out "it's sharded" --slurm 4
timeout 180 sbatch --wait "it's sharded/array.sbatch" || { tail ./*.log; exit 1; }
cmp plain/results.csv "it's sharded/results.csv"
echo "Four shards under Slurm gave the same results.csv as one process."

#!/usr/bin/env bash
# Runs a command beside a one-node Slurm of its own, on loopback, which lives in a scratch folder.
# It shares no key, socket or port with any Slurm or MUNGE that the machine has.
set -euo pipefail
PATH=$PATH:/usr/sbin
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"

scratch=$(mktemp -d)
chmod 755 "$scratch" # MUNGE insists that anyone can reach its socket.
export SLURM_CONF=$scratch/slurm.conf PELLUCID_TEST_CLUSTER=1
daemons=()

finish() {
    local status=$?
    if ((status != 0)); then
        tail -n 30 "$scratch"/*.log >&2 || true
        timeout 10 scancel --partition=test || true
        for _ in {1..20}; do
            [[ $(timeout 2 squeue --noheader) ]] && sleep 0.5 || break
        done
    fi
    kill "${daemons[@]}" || true
    wait
    rm -rf "$scratch"
}
trap finish EXIT

start() {
    "$@" >>"$scratch/$1.log" 2>&1 &
    daemons+=($!)
}

within_a_minute() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline))
        sleep 0.2
    done
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

read -r controller_port node_port < <(python3 -c '
import socket
free = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
print(*(server.getsockname()[1] for server in free))')

# The node claims two cores whatever the machine has. A requeued job waits for its credential to
# expire, which by default takes two minutes.
cat >"$SLURM_CONF" <<END
ClusterName=pellucid
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$scratch/munge.socket,cred_expire=10
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=node Default=YES State=UP
END
mkdir "$scratch/state" "$scratch/spool"

mungekey --create --keyfile="$scratch/munge.key"
start munged --foreground --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munged.pid" --seed-file="$scratch/munged.seed"
within_a_minute test -S "$scratch/munge.socket"
start slurmctld -D
start slurmd -D -N node
within_a_minute node_is_idle

"$@"

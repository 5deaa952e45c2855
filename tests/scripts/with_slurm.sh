#!/usr/bin/env bash
# Runs a command beside a private one-node Slurm on loopback. It needs root and Debian's packages.
# The array limit is small, so that a campaign takes more than one array. ARRAY_SIZE and NODE_CPUS change the limits.
set -euo pipefail

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
stop() {
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$state"
}
trap stop EXIT

port=$((20000 + RANDOM % 5000 * 2))
export SLURM_CONF=$state/slurm.conf PATH=$PATH:/usr/sbin
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MaxArraySize=${ARRAY_SIZE:-5}
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=${NODE_CPUS:-2} RealMemory=2000
PartitionName=main Nodes=localhost Default=YES State=UP
PartitionName=quiet Nodes=localhost Hidden=YES State=UP
END

until_true() {
  for _ in {1..150}; do
    "$@" && return
    sleep 0.2
  done
  cat "$state"/*.log >&2
  return 1
}
node_is_idle() { [[ $(sinfo --partition=main --noheader --format=%T 2>/dev/null) == idle ]]; }

mungekey --create --keyfile "$state/munge.key"
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
  --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" 2>"$state/munge.log" &
daemons+=($!)
until_true test -S "$state/munge.socket"
slurmctld -D >"$state/controller.log" 2>&1 &
daemons+=($!)
slurmd -D -N localhost >"$state/node.log" 2>&1 &
daemons+=($!)
until_true node_is_idle
"$@"

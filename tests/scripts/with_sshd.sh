#!/usr/bin/env bash
# Runs a command beside a private ssh server on loopback, with keys of its own. GNU parallel reaches it as "loopback".
set -euo pipefail

state=$(mktemp -d)
port=$((30000 + RANDOM % 2000))
ssh-keygen -q -t ed25519 -N '' -f "$state/host"
ssh-keygen -q -t ed25519 -N '' -f "$state/user"
cat >"$state/server" <<END
ListenAddress 127.0.0.1:$port
HostKey $state/host
AuthorizedKeysFile $state/user.pub
PasswordAuthentication no
KbdInteractiveAuthentication no
StrictModes no
PidFile none
END
cat >"$state/client" <<END
Host loopback
  HostName 127.0.0.1
  Port $port
  IdentityFile $state/user
  UserKnownHostsFile $state/known
  BatchMode yes
END
echo "[127.0.0.1]:$port $(<"$state/host.pub")" >"$state/known"

mkdir -p /run/sshd
/usr/sbin/sshd -D -f "$state/server" -E "$state/log" &
server=$!
trap 'kill "$server"; rm -rf "$state"' EXIT
export PARALLEL_SSH="ssh -F $state/client"
for _ in {1..50}; do
  $PARALLEL_SSH loopback true 2>/dev/null && break
  sleep 0.1
done
"$@"

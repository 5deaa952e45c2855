#!/usr/bin/env bash
# Runs each `scripts/synth` line of the README on the build in $1, and compares the output that the README shows.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/scripts"
ln -s "$1/bin/synth" "$work/scripts/synth"
ln -s "$PWD/examples" "$work/examples"
readme=$PWD/README.md
cd "$work"

mapfile -t commands < <(sed -n 's/^\(\$ \)\{0,1\}\(scripts\/synth .*\)/\2/p' "$readme")
((${#commands[@]} >= 5))
for command in "${commands[@]}"; do
  echo "$command"
  bash -c "$command" </dev/null >>output
done

# A board or a time may differ between solver releases. A verdict may not.
grep -E '^(True|False): ' "$readme" >verdicts
if grep -vxFf output verdicts; then
  echo "the README shows those verdicts, and no command prints them" >&2
  exit 1
fi

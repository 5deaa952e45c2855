#!/usr/bin/env bash
# Runs each `scripts/synth` line of the README, the tutorial and the gallery on the build in $1, and compares the verdicts that they show.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/scripts"
ln -s "$1/bin/synth" "$work/scripts/synth"
ln -s "$PWD/examples" "$work/examples"
pages=("$PWD"/{README.md,docs/tutorial.md,docs/gallery.md,docs/scores.md})
cd "$work"

mapfile -t commands < <(sed -n 's/^\(\$ \)\{0,1\}\(scripts\/synth .*\)/\2/p' "${pages[@]}")
((${#commands[@]} >= 20))
for command in "${commands[@]}"; do
  echo "$command"
  bash -c "$command" </dev/null >>output
done

# A board or a time may differ between solver releases. A verdict may not.
grep -hE '^(True|False): ' "${pages[@]}" >verdicts
if grep -vxFf output verdicts; then
  echo "the pages show those verdicts, and no command prints them" >&2
  exit 1
fi

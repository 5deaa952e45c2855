#!/usr/bin/env bash
# Installs and packs the build in $1. Both must run on their own, and the example must build against each.
set -euo pipefail

build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")

# As after scripts/synth, which builds only the programs.
rm -f "$build"/lib/libsynth.so*
cmake --install "$build" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/installed"
cpack --config "$build/CPackConfig.cmake" -B "$work/pack" >/dev/null
mkdir "$work/unpacked"
tar -xzf "$work"/pack/synth-*.tar.gz -C "$work/unpacked" --strip-components 1

for prefix in "$work/installed" "$work/unpacked"; do
  if ldd "$prefix/bin/synth" "$prefix/lib/libsynth.so" | grep -F -e "$PWD/" -e "$build/" -e "not found"; then
    echo "$prefix needs those libraries from outside" >&2
    exit 1
  fi
  (cd / && env -i "$prefix/bin/synth" imo2018 --board 8 --k 16 && env -i "$prefix/bin/synth" angel --p 2 --rounds 10) >"$work/output"
  [[ $(grep -c '^True: ' "$work/output") == 2 ]]
done

cmake -S examples/embed -B "$work/embed" -G Ninja "-DCMAKE_PREFIX_PATH=$work/unpacked" "-DCMAKE_CXX_COMPILER=$compiler" >/dev/null
cmake --build "$work/embed" >/dev/null
"$work/embed/embed" | grep '"answer":true'

# Sourced by the other scripts: finds or makes a toolchain, and builds. It talks on standard error only.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build
tools=$root/.env

debian_packages=(g++ cmake ninja-build libcadical-dev libz3-dev libcli11-dev catch2 nlohmann-json3-dev
  libfmt-dev libgmp-dev libnauty2-dev libssl-dev libzstd-dev libcpp-httplib-dev pkgconf)

say() { echo "synth: $*" >&2; }

conda_program() { type -P micromamba || type -P mamba || type -P conda || true; }

# conda_environment FILE FOLDER: makes FOLDER from FILE, unless it was made from the same text in the same place.
conda_environment() {
  local stamp=$2/.made-from manager wanted
  wanted="$2 $(<"$1")"
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
  manager=$(conda_program)
  if [[ -z $manager ]]; then
    say "${1#"$root"/} needs micromamba, mamba or conda on PATH"
    return 2
  fi
  say "creating a private environment in $2, from ${1#"$root"/}"
  rm -rf "$2"
  if [[ $manager == */micromamba ]]; then
    "$manager" create --yes --quiet --prefix "$2" --file "$1" >&2
  else
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --quiet --prefix "$2" --file "$1" >&2
  fi
  echo "$wanted" >"$stamp"
}

# debian_install PACKAGE...: installs those that are missing, or says which they are.
debian_install() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} == 0)) && return
  ((EUID == 0)) || as_root=(sudo)
  if ! type -P apt-get >/dev/null || ! type -P "${as_root[@]:-apt-get}" >/dev/null; then
    say "these Debian packages, or their equivalents, are missing: ${missing[*]}"
    say "install them as root, or put micromamba, mamba or conda on PATH, which needs no root"
    return 2
  fi
  say "installing Debian's packages: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

# Sets `toolchain` to CMake's arguments, and puts the tools on PATH.
find_toolchain() {
  toolchain=()
  if [[ -f $tools/main/.made-from || -n $(conda_program) ]]; then
    conda_environment "$root/environment.yml" "$tools/main"
    PATH=$tools/main/bin:$PATH
    toolchain=("-DCMAKE_PREFIX_PATH=$tools/main" "-DCMAKE_CXX_COMPILER=$tools/main/bin/g++")
  else
    debian_install "${debian_packages[@]}"
  fi
}

# build_targets TARGET...: one process at a time. A build tree from another place or toolchain is made anew.
build_targets() {
  mkdir -p "$tools"
  local lock setting
  exec {lock}>"$tools/lock"
  flock "$lock"
  find_toolchain
  setting="$root ${toolchain[*]} $(<"$root/environment.yml")"
  if [[ ! -f $build/.configured-for || $(<"$build/.configured-for") != "$setting" ]]; then
    say "building in $build, which takes a few minutes the first time"
    cmake --fresh -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON \
      -DCMAKE_UNITY_BUILD_BATCH_SIZE=96 "-DSYNTH_WERROR=${SYNTH_WERROR:-OFF}" "${toolchain[@]}" >&2
    echo "$setting" >"$build/.configured-for"
  fi
  touch "$build/.started"
  cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2 </dev/null
  mv "$build/.started" "$build/.built"
  exec {lock}>&-
}

# Whether the program was built here, after the last change to its sources.
is_fresh() {
  [[ -x $build/bin/synth && -f $build/.built && -f $build/.configured-for && $(<"$build/.configured-for") == "$root "* ]] || return
  [[ ! -f $tools/main/.made-from && $(<"$build/.configured-for") == *CMAKE_PREFIX_PATH* ]] && return 1
  [[ -z $(cd "$root" && find CMakeLists.txt environment.yml cmake base kernel referees strategy upgrade encode solvers synth present export \
    jobs benchmarks api cli -newer "$build/.built" -print -quit) ]]
}

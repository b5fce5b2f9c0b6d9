#!/usr/bin/env bash
# one_cell.sh CHEMFOAM PLUGIN: holds the plug-in against OpenFOAM's own solver, on variants of ./case.
set -euo pipefail
chemfoam=$1 plugin=$2
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export FOAM_SIGFPE=true

fail() {
  echo "$2" >&2
  tail -n 25 "$work/$1/log" >&2
  exit 1
}

# run NAME [SED-SCRIPT]: runs a copy of the case, with the script applied to the files in constant.
run() {
  cp -r "$here/case" "$work/$1"
  sed -i "s|chemlanesFoam|\"$plugin\"|" "$work/$1/system/controlDict"
  sed -i -e "${2:-}" "$work/$1"/constant/*
  "$chemfoam" -case "$work/$1" >"$work/$1/log" 2>&1
}

final() {
  for field in T H2 H O O2 OH H2O; do
    awk '$1 == "internalField" { print $3 + 0 }' OFMT=%.15g "$work/$1/0.0002/$field"
  done
}

# agree NAME NAME LIMIT: the final states differ by less than LIMIT, relatively.
agree() {
  paste <(final "$1") <(final "$2") | awk -v limit="$3" '
    { error = $1 == $2 ? 0 : ($1 - $2) / $1; print $0, error; if (error < limit && -error < limit) ++good }
    END { exit good != 7 }' || fail "$1" "$1 and $2 differ"
}

# matches_stock NAME [SED-SCRIPT] [LIMIT]
matches_stock() {
  run "$1" "${2:-}" || fail "$1" "$1 failed"
  run "$1-stock" "${2:-}; s/solver chemlanes/solver ode/" || fail "$1-stock" "$1-stock failed"
  agree "$1" "$1-stock" "${3:-1e-8}"
}

# refused NAME SED-SCRIPT WORDS
refused() {
  if run "$1" "$2" || ! grep -q "$3" "$work/$1/log"; then fail "$1" "$1 did not stop with: $3"; fi
}

matches_stock plain
(($(final plain | head -n 1 | cut -d . -f 1) > 2000)) || fail plain "The cell did not ignite"
matches_stock no-elements '/^elements/d'
# With this weight the reactions lose 4e-7 of the mass, which chemlanes alone makes up for before each step.
matches_stock rounded 's/molWeight 18.01534/molWeight 18.0153/' 1e-6
matches_stock too-cold 's/^chemistry on;/& Treact 1201;/'

# A file takes the place of the case's reactions, even of those that could not be translated.
landau='s/irreversibleArrheniusReaction/irreversibleLandauTellerReaction; B 0; C 0/'
from_file='s|^chemlanesCoeffs {|& mechanism "<constant>/../../water.yaml";|'
cat >"$work/water.yaml" <<EOF
phases:
- name: gas
  thermo: ideal-gas
  kinetics: gas
  species: [{"$here/../../mechanisms/h2o2.yaml/species": [N2, H2O, OH, O2, O, H, H2]}]
reactions:
- {equation: 2 H2 + O2 => 2 H2O, rate-constant: {A: 1e7, b: 0, Ea: 0}}
EOF
run file "$landau; $from_file" || fail file "file failed"
run file-stock 's/solver chemlanes/solver ode/; s/^reactions$/reactions { water { type irreversibleArrheniusReaction; \
  reaction "2H2 + O2 = 2H2O"; A 1e7; beta 0; Ta 0; } } unused/' || fail file-stock "file-stock failed"
agree file file-stock 1e-3 # Their atomic weights differ.

refused other-weight "$from_file; s/molWeight 31.9988/molWeight 33/" "O2 weighs 33"
refused landau "$landau" "Reaction start.* is of type irreversibleLandauTellerReaction"
refused exponents 's/"H + O2 =/"H^2 + O2 =/' "Reaction branch.* has exponents"
refused unbalanced 's/= 2OH"/= OH"/' "unbalanced"
refused misspelt 's/^chemlanesCoeffs {/& reltol 1;/' "Unknown entry reltol"
refused failing 's/^chemlanesCoeffs {/& maxSteps 2;/' "Cell 0 at .* T = 1200.* more than maxSteps"
run tolerant 's/^chemlanesCoeffs {/& maxSteps 2; stopOnFailure false;/' || fail tolerant "tolerant failed"
agree tolerant too-cold 1e-12

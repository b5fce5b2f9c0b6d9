#!/usr/bin/env bash
# one_cell.sh PROGRAMS PLUGIN CHEMLANES HOST: holds the plug-in against the stock solver, on variants of ./cell.
set -euo pipefail
host=$4

set_up() { cp -r "$here/cell" "$1"; }

# The case is written for OpenCFD's OpenFOAM.
translate_for_foundation() {
  sed -i 's/^chemistryType { solver ode.*/type standard;/; s/^chemistryType { solver chemlanes.*/type chemlanes;/
    s/^odeCoeffs/ode/; s/ethirdBody/eThirdBody/; s/reactingMixture/multicomponentMixture/; s/^inertSpecie/defaultSpecie/
    s|^foamChemistry[A-Za-z]*File "<constant>/\(.*\)";|#include "\1"|' constant/*Properties constant/reactions
  sed 's/thermophysical/physical/' constant/thermophysicalProperties >constant/physicalProperties
  grep -m 1 '^#include' constant/physicalProperties >>constant/chemistryProperties
}

solve() {
  [[ $host == opencfd ]] || translate_for_foundation
  chemFoam
}

# shellcheck source=tests/openfoam/cases.sh
source "$(dirname "$0")/cases.sh"

matches_stock plain '' 1e-8
ignited plain
matches_stock no-elements '/^elements/d; /^    elements/d' 1e-8
matches_stock constant-pressure 's/^constantProperty volume/constantProperty pressure/' 1e-8
# With this weight the reactions lose 4e-7 of the mass, which chemlanes alone makes up for before each step.
matches_stock rounded 's/molWeight 18.01534/molWeight 18.0153/' 1e-6
run off 's/^chemistry on/chemistry off/'

if [[ $host == opencfd ]]; then
  matches_stock too-cold 's/^chemistry on;/& Treact 1201;/' 1e-8
  run tdac 's/solver chemlanes;/& method TDAC;/'
else
  run tdac 's/^chemistry on;/& tabulation { method ISAT; }/'
fi
agree tdac plain 0
[[ $(grep -c 'reduction and tabulation are not used' "$work/tdac/log") == 1 ]] || fail tdac "That must be said once"

# A file takes the place of the case's reactions, even of those that could not be translated.
landau='s/irreversibleArrheniusReaction/irreversibleLandauTellerReaction; B 0; C 0/'
run file "$landau; $converted; $from_file"
run only-file "$water_in_file"
run file-stock "$water_in_case; $stock"
ignited file
agree file only-file 1e-8
agree file file-stock 1e-5 # Their gas constants differ.

refused other-weight "$from_file; s/molWeight 31.9988/molWeight 33/" "O2 weighs 33"
refused landau "$landau" "Reaction start.* is of type irreversibleLandauTeller"
refused unbalanced 's/= 2OH"/= OH"/' "unbalanced"
refused misspelt "$(settings 'reltol 1;')" "Unknown entry reltol"
refused no-device "$(settings 'device abacus;')" "must be cpu or gpu"

refused failing "$(settings 'maxSteps 2;')" "Cell 0 at .* T = 1200.* more than maxSteps"
logged failing "chemlanes replay .*failedCells/mechanism.yaml.*failedCells/step1.h5"
"$chemlanes" replay "$work"/failing/failedCells/{mechanism.yaml,step1.h5} --cell 0 --json >"$work/failing/log" || true
logged failing '"status":-2'
logged failing '"warnings":\[\]'
run tolerant "$(settings 'maxSteps 2; stopOnFailure false;')"
agree tolerant off 1e-12
[[ $(find "$work/tolerant/failedCells" -name '*.h5' | wc -l) == 10 ]] || fail tolerant "It must save ten steps of twenty"

#!/usr/bin/env bash
# channel.sh PROGRAMS PLUGIN CHEMLANES [LAUNCHER...]: holds the plug-in against OpenCFD's stock solver under the
# combustion models that ask for more than mean rates. The case is a closed, turbulent channel of the gas of ./cell,
# whose first half is hot. LAUNCHER starts a program on two ranks.
set -euo pipefail
launcher=("${@:4}")

# field NAME DIMENSIONS VALUE
field() {
  local class=volScalarField ends='type zeroGradient;'
  [[ $1 != U ]] || class=volVectorField ends='type noSlip;'
  echo "FoamFile { version 2.0; format ascii; class $class; object $1; }
dimensions [$2];
internalField $3;
boundaryField { ends { $ends } sides { type empty; } }" >"0/$1"
}

set_up() (
  cp -r "$here/channel" "$1"
  cp "$here"/cell/constant/* "$1/constant"
  mkdir "$1/0" && cd "$1"
  field T '0 0 0 1 0' "nonuniform List<scalar> 32 ($(seq 1275 -5 1200) $(seq 375 -5 300))"
  field U '0 1 -1 0 0' 'uniform (0 0 0)'
  field p '1 -1 -2 0 0' 'uniform 2e5'
  field k '0 2 -2 0 0' 'uniform 1'
  field epsilon '0 2 -3 0 0' 'uniform 1e4'
  field nut '0 2 -1 0 0' 'uniform 1e-5'
  field alphat '1 -1 -1 0 0' 'uniform 0'
  for species in H2:0.028 O2:0.226 N2:0.746 Ydefault:0; do field "${species%:*}" '0 0 0 0 0' "uniform ${species#*:}"; done
  # The stock solver is explicit, and a first step that is too long for a cell's new state would overflow.
  sed -i 's/^chemistry on;/& maxChemicalTimeStep 1e-9;/; s/relTol 1e-1[01]/relTol 1e-9/' constant/chemistryProperties
)

solve() {
  blockMesh || return
  if [[ $PWD == *ranks ]]; then
    decomposePar && "${launcher[@]}" reactingFoam -parallel && reconstructPar
  else
    reactingFoam
  fi || return
  cp 0.0002/*kappa 0.0002/kappa || true # Only PaSR writes it.
}

# shellcheck source=tests/openfoam/cases.sh
source "$(dirname "$0")/cases.sh"

# The mean over the channel of each reaction's rate, for each species.
rates() { grep -v '^#' "$work/$1"/postProcessing/rates/0/*.dat | tr -s ' \t' '\n' | grep .; }

# file_matches_stock NAME SED-SCRIPT: a reaction that is only in a file gives what the stock solver makes of it.
file_matches_stock() {
  run "$1" "$2; $water_in_file"
  run "$1-stock" "$2; $water_in_case; $stock"
  agree "$1" "$1-stock" 1e-5
}

compared+=(Qdot kappa)
matches_stock pasr '' 1e-5
file_matches_stock pasr-file ''
ignited pasr
ignited pasr-file
for name in pasr pasr-file; do
  paste <(rates $name) <(rates $name-stock) | near 1e-5 || fail $name "The rates by reaction differ"
done

if ((${#launcher[@]} > 0)); then
  run ranks ''
  run balanced-ranks "$(settings 'loadBalancing true;')"
  logged balanced-ranks ' [1-9][0-9]* cells lent'
  agree balanced-ranks ranks 0
fi

unset 'compared[-1]'
file_matches_stock instant 's/Cmix 0.1;/& integrateReactionRate false;/'
file_matches_stock edc 's/Model PaSR/Model EDC/'

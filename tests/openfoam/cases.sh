# shellcheck shell=bash
# Runs variants of a case, and compares them. A test sources this, with its own arguments: the folder of OpenFOAM's
# programs, the plug-in, and the program chemlanes. It defines `set_up FOLDER`, and `solve`, which runs in that folder.
plugin=$2 chemlanes=$3
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$1:$PATH FOAM_SIGFPE=true
compared=(T H2 H O O2 OH H2O)

fail() {
  echo "$2" >&2
  tail -n 25 "$work/$1/log" >&2
  exit 1
}

# try NAME [SED-SCRIPT]: runs a copy of the case, with the script applied to the files in constant.
try() {
  set_up "$work/$1"
  sed -i "s|libchemlanesFoam.so|$plugin|" "$work/$1/system/controlDict"
  sed -i -e "${2:-}" "$work/$1"/constant/*
  cp "$work"/converted/* "$work/$1/constant"
  (cd "$work/$1" && solve) >"$work/$1/log" 2>&1
}

run() { try "$@" || fail "$1" "$1 failed"; }

# values NAME FIELD: the cells' final values, one to a line.
values() {
  awk '/^internalField/, /;/' "$work/$1/0.0002/$2" | tr -d ';' | tr '() ' '\n' | grep -E '^-?[0-9]' |
    if grep -q '^internalField *uniform' "$work/$1/0.0002/$2"; then cat; else tail -n +2; fi
}

# near LIMIT: the lines' two numbers differ by less than LIMIT times the largest in the second column.
near() {
  awk -v limit="$1" 'function abs(x) { return x < 0 ? -x : x }
    NF != 2 { ragged = 1 }
    { if (abs($1 - $2) > error) error = abs($1 - $2); if (abs($2) > peak) peak = abs($2) }
    END { print "differ by", error + 0, "of", peak + 0; exit ragged || NR == 0 || error > limit * peak }'
}

# agree NAME NAME LIMIT
agree() {
  for field in "${compared[@]}"; do
    echo -n "$1 and $2: $field "
    paste <(values "$1" "$field") <(values "$2" "$field") | near "$3" || fail "$1" "That is too much"
  done
}

stock='s/solver chemlanes/solver ode/'

# matches_stock NAME SED-SCRIPT LIMIT
matches_stock() {
  run "$1" "$2"
  run "$1-stock" "$2; $stock"
  agree "$1" "$1-stock" "$3"
}

logged() { grep -q "$2" "$work/$1/log" || fail "$1" "$1 did not say: $2"; }

# refused NAME SED-SCRIPT WORDS
refused() {
  if try "$1" "$2"; then fail "$1" "$1 did not stop"; fi
  logged "$1" "$3"
}

ignited() { (($(values "$1" T | sort -g | tail -n 1 | cut -d . -f 1) > 2000)) || fail "$1" "$1 did not ignite"; }

# settings ENTRIES: a sed script that adds them to chemlanesCoeffs.
settings() { echo "s|^chemlanesCoeffs {|& $1|"; }

# These scripts give a case the species and thermo data of water.yaml, and its reaction as a file or as the case's own.
"$chemlanes" convert "$here/water.yaml" --openfoam "$work/converted"
converted='s|/thermo"|/chemlanes.thermo"|'
# shellcheck disable=SC2016,SC2034  # OpenFOAM expands the variable, and the tests use the scripts.
{
  from_file=$(settings 'mechanism "$FOAM_CASE/constant/chemlanes.yaml";')
  water_in_file="$converted; $from_file; s|/reactions\"|/chemlanes.species\"|"
  water_in_case="$converted; s/^reactions$/reactions { water { type irreversibleArrheniusReaction; \
    reaction \"2H2 + O2 = 2H2O\"; A 2e10; beta 0; Ta 6000; } } unused/"
}

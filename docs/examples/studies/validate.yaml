# Holds a mechanism against measured ignition delays:
#   chemlanes ignition --config validate.yaml -o delays.csv --plot delays.svg
mechanism: h2o2
ignition:
  states: hydrogen-shots.csv
  # The gas behind a reflected shock is at rest, and the table's delays are those of the pressure.
  reactor: constant-volume
  criterion: dpdt

# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/gri30.yaml
cells:
  - fuel: CH4
    temperature: 1400
    pressure: 1000000
    phi: 1
    reactor: constant-pressure
    criterion: dTdt
    delay: 0.0005055714
  - fuel: CH4
    temperature: 1000
    pressure: 2000000
    phi: 0.5
    reactor: constant-volume
    criterion: dTdt
    delay: 0.03531638

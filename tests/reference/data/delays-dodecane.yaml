# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/dodecane.yaml
cells:
  - fuel: c12h26
    temperature: 653
    pressure: 2000000
    phi: 1
    reactor: constant-pressure
    criterion: dTdt
    delay: 0.01445317
  - fuel: c12h26
    temperature: 820
    pressure: 2000000
    phi: 1
    reactor: constant-pressure
    criterion: dTdt
    delay: 0.001590295
  - fuel: c12h26
    temperature: 950
    pressure: 2000000
    phi: 1
    reactor: constant-pressure
    criterion: dTdt
    delay: 0.00150331
  - fuel: c12h26
    temperature: 653
    pressure: 2000000
    phi: 1
    reactor: constant-volume
    criterion: dTdt
    delay: 0.01353176
  - fuel: c12h26
    temperature: 820
    pressure: 2000000
    phi: 1
    reactor: constant-volume
    criterion: dTdt
    delay: 0.00102281
  - fuel: c12h26
    temperature: 950
    pressure: 2000000
    phi: 1
    reactor: constant-volume
    criterion: dTdt
    delay: 0.001351383

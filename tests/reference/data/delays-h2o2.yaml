# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/h2o2.yaml
cells:
  - fuel: H2
    temperature: 1100
    pressure: 100000
    phi: 1
    reactor: constant-pressure
    criterion: dTdt
    delay: 8.948403e-05
    sensitivities: [2e-05, 0.00013, -0.15682, 0.00169, 0, 0.10021, 0.02613, -0.00546, 0.12196, 0, -0.96502,
      0.00045, -0, 0.00127, 0.0019, -0.00098, -0.03327, -0.03765, -0.00105, -1e-05, -0.05529, 0.00014,
      0.00017, 0.00121, 0, 0, 1e-05, 9e-05, 0.00015]
  - fuel: H2
    temperature: 950
    pressure: 100000
    phi: 0.5
    reactor: constant-volume
    criterion: dpdt
    delay: 0.008001629
  - fuel: H2
    temperature: 1000
    pressure: 100000
    phi: 1
    reactor: constant-pressure
    criterion: dTdt
    delay: 0.0003100095
  - fuel: H2
    temperature: 1500
    pressure: 100000
    phi: 1
    reactor: constant-pressure
    criterion: max:OH
    delay: 7.320783e-05
  - fuel: H2
    temperature: 900
    pressure: 2000000
    phi: 2
    reactor: constant-density-enthalpy
    criterion: dTdt
    delay: 0.05243334

# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/gri30.yaml
cells:
  - reactor: constant-volume
    pressure: 1000000
    temperature: 1200
    mass-fractions: [0, 0, 0, 0.2201412377, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.05518666598, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.7246720963, 0, 0, 0, 0, 0]
    pressure-rise: 30
    criteria: ['dpdt', 'max:CH', 'onset:OH']
    delays: [0.003648330148, 0.003648356334, 0.003648268277]
  - reactor: constant-pressure
    pressure: 100000
    temperature: 1800
    mass-fractions: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0.0003763919744, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.999623608, 0, 0, 0, 0]
    criteria: ['max:CH3', 'max:C2H4']
    delays: [5.0901702e-05, 0.0001339241806]

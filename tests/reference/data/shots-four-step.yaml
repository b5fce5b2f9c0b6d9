# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: tests/hard-cells/four-step.yaml
cells:
  - reactor: constant-volume
    pressure: 672000
    temperature: 768
    mass-fractions: [0.00072128018, 0.01106618424, 0, 0.9882125356, 0, 0, 0]
    criteria: ['dTdt']
    delays: [0.1211483836]

# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/h2o2.yaml
cells:
  - temperature: 970
    pressure: 100000
    mass-fractions: [0.02852239, 0, 0, 0.226354, 0, 0, 0, 0, 0, 0.7451236]
    delay: 0.0009529585999

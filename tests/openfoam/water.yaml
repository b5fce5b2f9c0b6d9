description: One made-up reaction, for a case that has its reactions only in this file.
phases:
- name: gas
  thermo: ideal-gas
  kinetics: gas
  species: [{../../mechanisms/h2o2.yaml/species: [H2, H, O, O2, OH, H2O, N2]}]
reactions:
- equation: 2 H2 + O2 => 2 H2O
  type: pressure-dependent-Arrhenius
  rate-constants:
  - {P: 1 atm, A: 2e10, b: 0, Ea: 6000 K}
  - {P: 10 atm, A: 2e10, b: 0, Ea: 6000 K}

description: Hydrogen and air with three charged species, whose data are rough. It is only for equilibrium.
units: {quantity: mol, energy: kJ}
phases:
- name: gas
  thermo: ideal-gas
  elements: [H, O, N, E]
  species:
  - ../../mechanisms/h2o2.yaml/species: [H2, O2, H2O, H, O, OH, N2]
  - species: all
species:
- name: H3O+
  composition: {H: 3, O: 1, E: -1}
  thermo: {model: constant-cp, T0: 298.15, h0: 598, s0: 0.193, cp0: 0.05}
- name: OH-
  composition: {H: 1, O: 1, E: 1}
  thermo: {model: constant-cp, T0: 298.15, h0: -145, s0: 0.172, cp0: 0.032}
- name: electron
  composition: {E: 1}
  thermo: {model: constant-cp, T0: 298.15, h0: 0, s0: 0.021, cp0: 0.0208}

description: Reversible reactions with orders, as OpenFOAM has them. With equal heat capacities, Kc has a closed form.
units: {length: m, quantity: kmol, activation-energy: K}
phases:
- {name: gas, thermo: ideal-gas, kinetics: gas}
species:
- {name: A, composition: {N: 2}, thermo: {model: constant-cp, T0: 1200, h0: 0, s0: 0, cp0: 30000}}
- {name: B, composition: {N: 1}, thermo: {model: constant-cp, T0: 1200, h0: 5e6, s0: 2000, cp0: 30000}}
- {name: C, composition: {N: 2}, thermo: {model: constant-cp, T0: 1200, h0: 0, s0: 0, cp0: 30000}}
reactions:
- equation: A <=> 2 B
  rate-constant: {A: 1000, b: 0, Ea: 2400}
  orders: {A: 0.8}
  reverse-orders: {B: 1.3}

# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: tests/reference/ions.yaml
cells:
  - held: HP
    temperature: 300
    pressure: 100000
    mass-fractions: [0.02852239, 0.226354, 0, 0, 0, 0, 0.7451236, 0, 0, 0]
    final-temperature: 2387.22161
    final-pressure: 100000
    final-mass-fractions: [0.001212755, 0.007415599, 0.2406536, 7.56388e-05, 0.0004026194, 0.005116166,
      0.7451236, 3.338593e-11, 2.574381e-12, 0]
  - held: HP
    temperature: 3500
    pressure: 100000
    mass-fractions: [0.1589655, 0.8410345, 0, 0, 0, 0, 0, 0, 0, 0]
    final-temperature: 3397.634761
    final-pressure: 100000
    final-mass-fractions: [0.05989153, 0.07595696, 0.543853, 0.02652407, 0.09655618, 0.1972182, 0,
      1.028461e-07, 3.442632e-09, 2.854889e-12]
  - held: HP
    temperature: 4000
    pressure: 10000
    mass-fractions: [0, 0.5331934, 0, 0, 0, 0, 0.4668066, 0, 0, 0]
    final-temperature: 2896.727855
    final-pressure: 10000
    final-mass-fractions: [0, 0.4438259, 0, 0, 0.08936751, 0, 0.4668066, 0, 0, 0]
  - held: UV
    temperature: 300
    pressure: 100000
    mass-fractions: [0.02852239, 0.226354, 0, 0, 0, 0, 0.7451236, 0, 0, 0]
    final-temperature: 2762.909465
    final-pressure: 799646.4085
    final-mass-fractions: [0.001919663, 0.0108273, 0.2309918, 0.0001618761, 0.000999103, 0.009976699,
      0.7451236, 4.53528e-10, 9.265754e-11, 1.009041e-14]
  - held: UV
    temperature: 3500
    pressure: 100000
    mass-fractions: [0.1589655, 0.8410345, 0, 0, 0, 0, 0, 0, 0, 0]
    final-temperature: 3392.201861
    final-pressure: 97834.61436
    final-mass-fractions: [0.05985689, 0.07583676, 0.5451529, 0.02644909, 0.09609088, 0.1966133, 0,
      1.009954e-07, 3.349182e-09, 2.804531e-12]
  - held: UV
    temperature: 4000
    pressure: 10000
    mass-fractions: [0, 0.5331934, 0, 0, 0, 0, 0.4668066, 0, 0, 0]
    final-temperature: 2823.585896
    final-pressure: 7578.465145
    final-mass-fractions: [0, 0.4547133, 0, 0, 0.07848011, 0, 0.4668066, 0, 0, 0]
  - held: TP
    temperature: 300
    pressure: 100000
    mass-fractions: [0.02852239, 0.226354, 0, 0, 0, 0, 0.7451236, 0, 0, 0]
    final-temperature: 300
    final-pressure: 100000
    final-mass-fractions: [3.350833e-09, 0, 0.2548764, 0, 0, 0, 0.7451236, 0, 0, 0]
  - held: TP
    temperature: 3500
    pressure: 100000
    mass-fractions: [0.1589655, 0.8410345, 0, 0, 0, 0, 0, 0, 0, 0]
    final-temperature: 3500
    final-pressure: 100000
    final-mass-fractions: [0.060576, 0.090727, 0.4456292, 0.03519831, 0.1430959, 0.2247735, 0, 1.477573e-07,
      4.034939e-09, 4.130958e-12]
  - held: TP
    temperature: 4000
    pressure: 10000
    mass-fractions: [0, 0.5331934, 0, 0, 0, 0, 0.4668066, 0, 0, 0]
    final-temperature: 4000
    final-pressure: 10000
    final-mass-fractions: [0, 0.02888772, 0, 0, 0.5043057, 0, 0.4668066, 0, 0, 0]
  - held: TV
    temperature: 300
    pressure: 100000
    mass-fractions: [0.02852239, 0.226354, 0, 0, 0, 0, 0.7451236, 0, 0, 0]
    final-temperature: 300
    final-pressure: 85207.1013
    final-mass-fractions: [3.350833e-09, 0, 0.2548764, 0, 0, 0, 0.7451236, 0, 0, 0]
  - held: TV
    temperature: 3500
    pressure: 100000
    mass-fractions: [0.1589655, 0.8410345, 0, 0, 0, 0, 0, 0, 0, 0]
    final-temperature: 3500
    final-pressure: 107784.7296
    final-mass-fractions: [0.06062446, 0.08844527, 0.4599329, 0.03371249, 0.1352669, 0.2220178, 0,
      1.470814e-07, 4.317872e-09, 4.102341e-12]
  - held: TV
    temperature: 4000
    pressure: 10000
    mass-fractions: [0, 0.5331934, 0, 0, 0, 0, 0.4668066, 0, 0, 0]
    final-temperature: 4000
    final-pressure: 14619.31078
    final-mass-fractions: [0, 0.04059623, 0, 0, 0.4925972, 0, 0.4668066, 0, 0, 0]

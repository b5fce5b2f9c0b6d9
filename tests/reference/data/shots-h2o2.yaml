# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/h2o2.yaml
cells:
  - reactor: constant-volume
    pressure: 100000
    temperature: 1100
    mass-fractions: [0.02852238753, 0, 0, 0.226354007, 0, 0, 0, 0, 0, 0.7451236055]
    criteria: ['dTdt', 'dpdt', 'rise:400', 'max:OH', 'slope:OH', 'onset:OH']
    delays: [8.70143825e-05, 8.695779452e-05, 8.647307152e-05, 0.0001045638673, 8.701210953e-05,
      8.509675427e-05]
  - reactor: constant-pressure
    pressure: 100000
    temperature: 1500
    mass-fractions: [1.009473377e-05, 0, 0, 8.011192736e-05, 0, 0, 0, 0, 0.9999097933, 0]
    criteria: ['max:OH', 'slope:OH', 'onset:OH']
    delays: [0.02234268089, 0.0173107981, 0.01469568038]
  - reactor: constant-volume
    pressure: 100000
    temperature: 400
    mass-fractions: [0.01446751784, 0, 0, 0.2296287876, 0, 0, 0, 0, 0, 0.7559036946]
    volume-times: [0, 0.01, 0.02, 0.027, 0.03, 0.04, 0.1]
    volumes: [12, 9, 4, 1.3, 1, 1.03, 1.1]
    criteria: ['dTdt', 'dpdt', 'rise:900', 'max:OH', 'slope:OH', 'onset:OH']
    delays: [0.03480314653, 0.03480314503, 0.03479703973, 0.03480320455, 0.03480315354, 0.0348030989]
  - reactor: constant-volume
    pressure: 400000
    temperature: 1000
    mass-fractions: [0.002106935329, 0, 0, 0.01672066385, 0, 0, 0, 0, 0.9811724008, 0]
    pressure-rise: 20
    criteria: ['dTdt', 'dpdt', 'rise:400', 'max:OH', 'slope:OH', 'onset:OH']
    delays: [0.005691363919, 0.005691295634, 0.005693796556, 0.00570380711, 0.005690788391, 0.005679991712]
    sensitivities: [0, 1e-05, -0.02393, 0.00782, 9e-05, 0.1756, 0.04668, 0.00084, 0, 1.56583, -1.79172,
      0.00011, 1e-05, -0, 0.00014, -0.00655, 0.02577, -0.15486, -0.22026, 9e-05, -0.00962, -0.08571, -0,
      0.00468, 6e-05, 4e-05, -0.00023, -0.00079, 0.0003]
  - reactor: constant-volume
    pressure: 2360000
    temperature: 870
    mass-fractions: [0.002840579316, 0, 0, 0.04047194123, 0, 0, 0, 0, 0, 0.9566874794]
    pressure-rise: 20
    criteria: ['max:OH']
    delays: [0.04234431675]
    sensitivities: [0, 0, -0.00762, 0.00594, 0.00121, 0.00209, 0.00113, 0.00592, 0.04442, 0, -0.08025, 0, 0,
      0, 9e-05, -8e-05, 0.01651, -0.00658, -0.17638, 0.00439, -0.04415, -0.16778, 0.00042, 0.02267, 0.00689,
      0.01447, 0.01256, 0.02914, 0.00249]

# Written by tools/make_references.py with Cantera 3.2.0. Units are SI, with kmol.
mechanism: mechanisms/h2o2.yaml
cells:
  - reactor: constant-pressure
    pressure: 100000
    temperature: 300
    mass-fractions: [0.02852238753, 0, 0, 0.226354007, 0, 0, 0, 0, 0, 0.7451236055]
    residence-time: 0.001
    fixed-temperature: false
    blow-out-time: 1.540359425e-05
    final-temperature: 2135.649874
    final-mass-fractions: [0.002815945039, 0.0005223069803, 0.002453518885, 0.0194294299, 0.009787437109,
      0.2198596344, 7.670887996e-06, 4.512596312e-07, 0, 0.7451236055]
  - reactor: constant-pressure
    pressure: 100000
    temperature: 950
    mass-fractions: [0.0007253400571, 0, 0, 0.01151261466, 0, 0, 0, 0, 0, 0.9877620453]
    residence-time: 0.1
    fixed-temperature: true
    final-temperature: 950
    final-mass-fractions: [0.0001490274842, 2.587267327e-07, 1.893823625e-06, 0.006934424437, 1.639066029e-06,
      0.005144978166, 4.902612344e-06, 8.303978995e-07, 0, 0.9877620453]
  - reactor: constant-pressure
    pressure: 8000
    temperature: 770
    mass-fractions: [0.1119067444, 0, 0, 0.8880932556, 0, 0, 0, 0, 0, 0]
    residence-time: 2
    fixed-temperature: true
    swing: 0.1638970884

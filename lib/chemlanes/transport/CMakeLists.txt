target_sources(chemlanes_kernels PRIVATE
  plan/collision_integrals.cpp
  plan/polynomial_fit.cpp
  plan/species_transport.cpp
  plan/transport_plan.cpp)

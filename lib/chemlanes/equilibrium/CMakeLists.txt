target_sources(chemlanes_kernels PRIVATE plan/equilibrium_plan.cpp)

target_sources(chemlanes_kernels PRIVATE plan/lu_plan.cpp plan/ordering.cpp plan/supernodes.cpp)

# The tables and the host kernels see no Kokkos, so a GPU build compiles them with the host's compiler.
chemlanes_library(kernels
  ../linear/lu_plan.cpp
  ../linear/ordering.cpp
  ../kinetics/channel_list.cpp
  ../kinetics/kinetics_plan.cpp
  ../kinetics/thermo_plan.cpp
  ../reactor/reactor_plan.cpp
  detail/check_options.cpp
  detail/engine.cpp
  detail/host_engine.cpp
  detail/host_survey.cpp
  detail/kernel_ladder.cpp
  detail/narrow_kernel.cpp
  detail/scalar_kernel.cpp
  detail/single_kernel.cpp
  detail/trace.cpp
  detail/wide_kernel.cpp)
target_link_libraries(chemlanes_kernels PUBLIC chemlanes_mechanism PRIVATE $<BUILD_INTERFACE:xsimd> OpenMP::OpenMP_CXX)

chemlanes_library(solver
  diagnostics.cpp
  solver.cpp
  detail/advance_with_diagnostics.cpp
  detail/array_check.cpp
  detail/check_cells.cpp
  detail/describe.cpp
  detail/diagnostics_parts.cpp
  detail/kokkos_kernels_engine.cpp
  detail/team_engine.cpp)
target_link_libraries(chemlanes_solver PUBLIC chemlanes_mechanism Kokkos::kokkos PRIVATE chemlanes_kernels)
target_compile_definitions(chemlanes_solver PRIVATE CHEMLANES_HAS_KOKKOS_KERNELS=$<TARGET_EXISTS:Kokkos::kokkoskernels>)
target_link_libraries(chemlanes_solver PRIVATE $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>>)

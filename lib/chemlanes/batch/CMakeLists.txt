# The calls other than advance(). jobs/run_job.hpp describes their three files.
set(jobs
  equilibrium
  rates
  thermo
  trajectory
  transport)

# The tables and the host kernels see no Kokkos, so a GPU build compiles them with the host's compiler.
chemlanes_library(kernels
  arguments/check_options.cpp
  engines/compiled/compiled_plan.cpp
  engines/compiled/compiled_engine.cpp
  engines/engine.cpp
  engines/host/host_engine.cpp
  statistics/host_collector.cpp
  engines/host/pack2_kernel.cpp
  engines/host/scalar_kernel.cpp
  engines/host/pack1_kernel.cpp
  engines/host_arrays.cpp
  engines/team/cuda_engine.cpp
  engines/team/team_engine.cpp
  engines/trace.cpp
  engines/host/pack4_kernel.cpp)
target_compile_definitions(chemlanes_kernels PRIVATE CHEMLANES_HOST_ONLY)
target_link_libraries(chemlanes_kernels PUBLIC chemlanes_mechanism PRIVATE $<BUILD_INTERFACE:xsimd> OpenMP::OpenMP_CXX)

chemlanes_library(solver
  diagnostics.cpp
  solver.cpp
  trajectories.cpp
  statistics/advance_with_diagnostics.cpp
  arguments/check_cells.cpp
  engines/choice.cpp
  engines/describe.cpp
  statistics/tally.cpp
  engines/team/kokkos_kernels_engine.cpp
  engines/team/kokkos_team_engine.cpp)
target_link_libraries(chemlanes_solver PUBLIC chemlanes_mechanism Kokkos::kokkos PRIVATE chemlanes_kernels)
target_compile_definitions(chemlanes_solver PRIVATE CHEMLANES_HAS_KOKKOS_KERNELS=$<TARGET_EXISTS:Kokkos::kokkoskernels>)
target_link_libraries(chemlanes_solver PRIVATE $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>>)

foreach(job IN LISTS jobs)
  target_sources(chemlanes_kernels PRIVATE jobs/${job}_kernel.cpp)
  target_sources(chemlanes_solver PRIVATE jobs/${job}_call.cpp)
  set_property(GLOBAL APPEND PROPERTY CHEMLANES_JOB_HEADERS chemlanes/batch/jobs/${job}_job.hpp)
endforeach()
list(JOIN jobs " " jobs)
set_source_files_properties(engines/team/cuda_engine.cpp PROPERTIES COMPILE_DEFINITIONS "CHEMLANES_JOBS=\"${jobs}\"")

# The `benchmarks` target builds these programs; see chemlanes_benchmark in cmake/testing.cmake.
chemlanes_benchmark(collectives SOURCES collectives.cpp LIBRARIES Kokkos::kokkos)
chemlanes_benchmark(diagnostics SOURCES diagnostics.cpp LIBRARIES chemlanes::solver)
add_library(counted_operations STATIC EXCLUDE_FROM_ALL counted_operations.cpp)  # Apart, since nvcc must not see xsimd.
chemlanes_configure(counted_operations)
target_include_directories(counted_operations PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(counted_operations PRIVATE xsimd)
target_compile_definitions(counted_operations PRIVATE CHEMLANES_HOST_ONLY)
chemlanes_benchmark(core SOURCES core.cpp LIBRARIES counted_operations chemlanes::solver)
chemlanes_benchmark(transport SOURCES transport.cpp LIBRARIES counted_operations chemlanes::solver chemlanes::kernels)
chemlanes_benchmark(kokkos_bdf SOURCES kokkos_bdf.cpp
  LIBRARIES chemlanes::solver chemlanes::kernels $<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>)
if(CHEMLANES_CLI)
  chemlanes_benchmark(studies SOURCES studies.cpp LIBRARIES chemlanes_analysis chemlanes::solver)
endif()
if(CHEMLANES_MPI AND CHEMLANES_CLI)
  chemlanes_benchmark(balance SOURCES balance.cpp LIBRARIES chemlanes::distributed chemlanes::fields)
  chemlanes_benchmark(balance_plan SOURCES balance_plan.cpp LIBRARIES chemlanes::distributed chemlanes::fields)
endif()

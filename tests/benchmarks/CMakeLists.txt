# The `benchmarks` target builds these programs; see chemlanes_benchmark in cmake/testing.cmake.
chemlanes_benchmark(collectives SOURCES collectives.cpp LIBRARIES Kokkos::kokkos)
chemlanes_benchmark(diagnostics SOURCES diagnostics.cpp LIBRARIES chemlanes::solver)

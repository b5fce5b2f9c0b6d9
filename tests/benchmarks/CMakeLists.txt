# The `benchmarks` target builds these programs; see chemlanes_benchmark in cmake/testing.cmake.

chemlanes_test(math OPTIMIZED SOURCES math_test.cpp LIBRARIES xsimd)
target_compile_definitions(test_math PRIVATE CHEMLANES_HOST_ONLY)

# Teams on the tests' own threads. They take only a reducer from Kokkos, and run no kernel of it; a GPU's compiler
# would refuse their host lambdas, so a GPU build leaves them out.
if(NOT Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
  find_package(Threads REQUIRED)
  chemlanes_test(lanes OPTIMIZED SOURCES contract_test.cpp tile_test.cpp trajectory_tile_test.cpp
    LIBRARIES chemlanes::kernels Kokkos::kokkos Threads::Threads)
endif()

# Under fast math the kernels' headers must stop the compiler, and the public header must not.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(check_header ${CMAKE_CXX_COMPILER} -std=c++17 -I${PROJECT_SOURCE_DIR}/lib -MM -x c++)
  foreach(flag fast-math finite-math-only)
    add_test(NAME kernels_refuse_${flag}
      COMMAND ${check_header} -f${flag} ${PROJECT_SOURCE_DIR}/lib/chemlanes/batch/passes/advance_pass.hpp)
    set_tests_properties(kernels_refuse_${flag} PROPERTIES PASS_REGULAR_EXPRESSION "need IEEE arithmetic")
  endforeach()
  add_test(NAME solver_allows_fast-math
    COMMAND ${check_header} -ffast-math ${PROJECT_SOURCE_DIR}/lib/chemlanes/batch/solver.hpp)
endif()

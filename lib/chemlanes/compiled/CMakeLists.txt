# NVRTC compiles these headers, and all that they include, at run time. The library carries their text.
get_property(roots GLOBAL PROPERTY CHEMLANES_JOB_HEADERS)
list(APPEND roots
  chemlanes/batch/engines/compiled/compiled_kernel.hpp
  chemlanes/batch/engines/team/cuda_helper_kernels.hpp
  chemlanes/batch/engines/team/cuda_team_kernel.hpp
  chemlanes/compiled/std_subset.hpp)
list(JOIN roots "," roots)
set(carried ${CMAKE_CURRENT_BINARY_DIR}/carried_headers.cpp)
add_custom_command(OUTPUT ${carried}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${carried} -DSOURCES=${PROJECT_SOURCE_DIR}/lib -DROOTS=${roots}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/carry_headers.cmake
  DEPENDS carry_headers.cmake
  DEPFILE ${carried}.d
  VERBATIM)
add_custom_target(chemlanes_carried_headers DEPENDS ${carried})
add_dependencies(chemlanes_kernels chemlanes_carried_headers)

find_package(Threads REQUIRED)
target_sources(chemlanes_kernels PRIVATE ${carried} compiler.cpp kernel_cache.cpp)
target_link_libraries(chemlanes_kernels PRIVATE Threads::Threads)

chemlanes_library(c_distributed balancer.cpp)
target_include_directories(chemlanes_c_distributed PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(chemlanes_c_distributed PUBLIC chemlanes_c MPI::MPI_C PRIVATE chemlanes_distributed)

chemlanes_library(c_runs failed_cells.cpp)
target_include_directories(chemlanes_c_runs PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(chemlanes_c_runs PUBLIC chemlanes_c PRIVATE chemlanes_runs)

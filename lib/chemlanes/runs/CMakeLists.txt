chemlanes_library(runs
  detail/block_solver.cpp
  detail/field_comparison.cpp
  detail/field_run.cpp
  detail/fresh_field.cpp
  detail/ignition_run.cpp
  detail/ignition_tables.cpp
  detail/mechanism_source.cpp
  detail/results.cpp)
target_link_libraries(chemlanes_runs PUBLIC chemlanes_fields PRIVATE chemlanes_solver)
set_source_files_properties(detail/results.cpp PROPERTIES
  COMPILE_DEFINITIONS CHEMLANES_VERSION="${PROJECT_VERSION}")

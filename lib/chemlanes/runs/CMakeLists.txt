chemlanes_library(runs
  failed_cells.cpp
  detail/block_solver.cpp
  detail/cell_set.cpp
  detail/checkpoint.cpp
  detail/chunk_sizer.cpp
  detail/crew.cpp
  detail/failure_picker.cpp
  detail/field_comparison.cpp
  detail/field_run.cpp
  detail/fresh_field.cpp
  detail/gather.cpp
  detail/halt.cpp
  detail/ignition_run.cpp
  detail/ignition_tables.cpp
  detail/kokkos_support.cpp
  detail/mailbox.cpp
  detail/mechanism_source.cpp
  detail/partial_result.cpp
  detail/ranks.cpp
  detail/recorded_cell.cpp
  detail/replay.cpp
  detail/results.cpp
  detail/resume_folder.cpp
  detail/run_input.cpp
  detail/run_tally.cpp
  detail/settings.cpp
  detail/solver_thread.cpp
  detail/stored_diagnostics.cpp
  detail/verification.cpp)
target_link_libraries(chemlanes_runs PUBLIC chemlanes_fields chemlanes_solver PRIVATE chemlanes_kernels)
if(CHEMLANES_MPI)
  target_link_libraries(chemlanes_runs PRIVATE MPI::MPI_CXX)
endif()
set_source_files_properties(detail/mailbox.cpp PROPERTIES COMPILE_DEFINITIONS CHEMLANES_HAS_MPI=$<BOOL:${CHEMLANES_MPI}>)
set_source_files_properties(detail/results.cpp PROPERTIES
  COMPILE_DEFINITIONS CHEMLANES_VERSION="${PROJECT_VERSION}")

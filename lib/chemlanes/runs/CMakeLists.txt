chemlanes_library(runs
  failed_cells.cpp
  ranks/mpi_mailbox.cpp
  ranks/ranks.cpp
  ranks/worker_pool.cpp
  replay/recorded_cell.cpp
  replay/replay.cpp
  results/results.cpp
  results/stored_diagnostics.cpp
  resume/checkpoint.cpp
  resume/partial_result.cpp
  stream/solver_thread.cpp
  stream/task.cpp
  stream/verification.cpp
  tasks/field_comparison.cpp
  tasks/field_run.cpp
  tasks/fresh_field.cpp
  tasks/history_task.cpp
  tasks/ignition_run.cpp
  tasks/properties_task.cpp
  tasks/stirred_run.cpp
  tasks/study_files.cpp)
target_link_libraries(chemlanes_runs PUBLIC chemlanes_fields chemlanes_solver PRIVATE chemlanes_kernels OpenMP::OpenMP_CXX)
if(CHEMLANES_MPI)
  target_link_libraries(chemlanes_runs PRIVATE MPI::MPI_CXX)
endif()
set_source_files_properties(ranks/mpi_mailbox.cpp PROPERTIES COMPILE_DEFINITIONS CHEMLANES_HAS_MPI=$<BOOL:${CHEMLANES_MPI}>)
set_source_files_properties(results/results.cpp PROPERTIES
  COMPILE_DEFINITIONS CHEMLANES_VERSION="${PROJECT_VERSION}")

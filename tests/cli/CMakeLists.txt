if(NOT CHEMLANES_CLI)
  return()
endif()
chemlanes_test(cli SOURCES commands_test.cpp diagnostics_test.cpp ignition_test.cpp process_test.cpp
  properties_test.cpp solving_test.cpp
  LIBRARIES chemlanes_runs HDF5::HDF5 yaml-cpp::yaml-cpp)
target_compile_definitions(test_cli PRIVATE CHEMLANES_PROGRAM="$<TARGET_FILE:chemlanes>")
add_dependencies(test_cli chemlanes)

chemlanes_test(study_commands SOURCES shots_test.cpp studies_test.cpp LIBRARIES HDF5::HDF5 yaml-cpp::yaml-cpp)
target_compile_options(test_study_commands PRIVATE -O0)
target_compile_definitions(test_study_commands PRIVATE CHEMLANES_PROGRAM="$<TARGET_FILE:chemlanes>")
add_dependencies(test_study_commands chemlanes)

chemlanes_test(replay SOURCES failed_cells_test.cpp replay_test.cpp LIBRARIES chemlanes_runs HDF5::HDF5 yaml-cpp::yaml-cpp)
target_compile_options(test_replay PRIVATE -O0)
target_compile_definitions(test_replay PRIVATE CHEMLANES_PROGRAM="$<TARGET_FILE:chemlanes>")
add_dependencies(test_replay chemlanes)

chemlanes_test_program(test_long_runs SOURCES long_runs_test.cpp
  LIBRARIES HDF5::HDF5 yaml-cpp::yaml-cpp GTest::gmock GTest::gtest_main)
target_compile_options(test_long_runs PRIVATE -O0)
target_compile_definitions(test_long_runs PRIVATE CHEMLANES_PROGRAM="$<TARGET_FILE:chemlanes>"
  CHEMLANES_LAUNCHER="${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG}")
add_dependencies(test_long_runs chemlanes)
add_test(NAME long_runs COMMAND test_long_runs --gtest_filter=LongRun.* WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(long_runs PROPERTIES TIMEOUT 300)
if(CHEMLANES_MPI)
  add_test(NAME long_runs_on_ranks COMMAND test_long_runs --gtest_filter=OnRanks.*
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(long_runs_on_ranks PROPERTIES ENVIRONMENT "${mpi_test_environment}" TIMEOUT 300)
endif()

# Runs the program test_NAME on each number of ranks that follows.
function(test_on_ranks name)
  foreach(ranks IN LISTS ARGN)
    add_test(NAME ${name}_${ranks}_ranks WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${MPIEXEC_PREFLAGS} $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name}_${ranks}_ranks PROPERTIES
      ENVIRONMENT "${mpi_test_environment};GTEST_BRIEF=1" PROCESSORS ${ranks} TIMEOUT 300)
  endforeach()
endfunction()

chemlanes_test(balance_plan SOURCES plan_test.cpp LIBRARIES chemlanes::distributed)

chemlanes_test_program(test_balancer SOURCES balancer_test.cpp errors_test.cpp ranks.cpp sample_cells.cpp
  LIBRARIES chemlanes::distributed solver_fixture GTest::gtest)
target_compile_options(test_balancer PRIVATE -O0)
test_on_ranks(balancer 1 2 3 7)

chemlanes_test_program(test_balancer_c SOURCES c_test.c LIBRARIES chemlanes::c_distributed)
test_on_ranks(balancer_c 3)

if(CHEMLANES_FORTRAN AND MPI_Fortran_HAVE_F90_MODULE)
  chemlanes_test_program(test_balancer_fortran SOURCES fortran_test.f90
    LIBRARIES chemlanes::fortran_distributed MPI::MPI_Fortran)
  test_on_ranks(balancer_fortran 2)
endif()

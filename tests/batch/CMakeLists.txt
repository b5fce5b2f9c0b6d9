chemlanes_test(cells SOURCES advance_test.cpp hard_cells_test.cpp temperature_test.cpp forcing_test.cpp layout_test.cpp precision_test.cpp
  ../support/allocations.cpp
  LIBRARIES solver_fixture chemlanes::kernels chemlanes::solver)
chemlanes_test(solver SOURCES solver_test.cpp team_shape_test.cpp team_solver_test.cpp LIBRARIES solver_fixture chemlanes::solver)
chemlanes_test(diagnostics SOURCES diagnostics_test.cpp ../support/allocations.cpp LIBRARIES solver_fixture chemlanes::solver)
find_package(Threads REQUIRED)
chemlanes_test(threads SOURCES threads_test.cpp LIBRARIES chemlanes::solver Threads::Threads)

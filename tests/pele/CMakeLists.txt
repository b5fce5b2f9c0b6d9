chemlanes_test(pele SOURCES box_solver_test.cpp ${PROJECT_SOURCE_DIR}/apps/pele/chemlanes_box_solver.cpp
  LIBRARIES chemlanes::c)
target_include_directories(test_pele PRIVATE ${PROJECT_SOURCE_DIR}/apps/pele)

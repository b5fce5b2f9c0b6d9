if(NOT CHEMLANES_CLI)
  return()
endif()
chemlanes_test(analysis SOURCES analysis_test.cpp openfoam_test.cpp plot_axis_test.cpp LIBRARIES chemlanes_analysis)
chemlanes_test(trajectories SOURCES delays_test.cpp histories_test.cpp stirred_test.cpp
  LIBRARIES chemlanes_analysis solver_fixture chemlanes::solver)

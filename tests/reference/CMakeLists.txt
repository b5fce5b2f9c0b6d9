chemlanes_test(reference SOURCES equilibrium_test.cpp properties_test.cpp reference_test.cpp
  LIBRARIES solver_fixture chemlanes::solver yaml-cpp::yaml-cpp)

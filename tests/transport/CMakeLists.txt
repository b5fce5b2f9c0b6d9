chemlanes_test(transport SOURCES transport_test.cpp
  LIBRARIES solver_fixture chemlanes::kernels chemlanes::solver yaml-cpp::yaml-cpp)

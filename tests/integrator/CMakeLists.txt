chemlanes_test(integrator SOURCES diagonal_step_test.cpp events_test.cpp rosenbrock_test.cpp LIBRARIES chemlanes::kernels)

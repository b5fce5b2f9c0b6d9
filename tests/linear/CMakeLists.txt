chemlanes_test(linear OPTIMIZED SOURCES lu_test.cpp LIBRARIES chemlanes::kernels xsimd)

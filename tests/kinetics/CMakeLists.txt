add_library(jacobian_error STATIC jacobian_error.cpp)
chemlanes_configure(jacobian_error)
target_include_directories(jacobian_error PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(jacobian_error PUBLIC chemlanes::kernels)

add_executable(check_jacobian check_jacobian.cpp)
chemlanes_configure(check_jacobian)
target_link_libraries(check_jacobian PRIVATE jacobian_error)

chemlanes_test(kinetics SOURCES jacobian_test.cpp reactors_test.cpp LIBRARIES jacobian_error)
chemlanes_test(forms SOURCES forms_test.cpp LIBRARIES solver_fixture)

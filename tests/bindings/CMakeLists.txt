# The tests of lib/bindings.
if(CHEMLANES_FORTRAN)
  add_subdirectory(fortran)
endif()
add_subdirectory(c)

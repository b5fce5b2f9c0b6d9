# The bindings to other languages.
add_subdirectory(c)
if(CHEMLANES_FORTRAN)
  add_subdirectory(fortran)
endif()

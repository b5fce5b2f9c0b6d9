# The bindings to other languages.
add_subdirectory(c)
if(CHEMLANES_MPI)
  add_subdirectory(c_distributed)
endif()
if(CHEMLANES_FORTRAN)
  add_subdirectory(fortran)
endif()

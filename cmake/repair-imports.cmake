# Mends the targets of packages that were just found, for this build and for users of the installed package.

if(TARGET yaml-cpp AND NOT TARGET yaml-cpp::yaml-cpp)  # Before 0.8 the target has no namespace.
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()
if("trilinos_kokkoscore" IN_LIST Kokkos_LIBRARIES)  # Debian's target names a folder that does not exist.
  set_target_properties(Kokkos::kokkos PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${Kokkos_INCLUDE_DIRS}")
endif()

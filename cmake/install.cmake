# Installs every library that chemlanes_library made, and the program.
get_property(libraries GLOBAL PROPERTY CHEMLANES_LIBRARIES)
foreach(name IN LISTS libraries)
  install(TARGETS chemlanes_${name} EXPORT chemlanes-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT chemlanes-${name} NAMESPACE chemlanes:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/chemlanes)
endforeach()

# Installs every library that chemlanes_library made, the program, and the files by which users find them.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/links.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/chemlanes)
set(module_folder chemlanes/fortran)
# The program looks for the mechanisms here, starting from its own place.
cmake_path(SET mechanism_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/chemlanes/mechanisms)
set(python_folder "${CHEMLANES_PYTHON_INSTALL_DIR}")

# The public headers of each component, below lib/. The headers that they include are installed with them.
set(headers_mechanism chemlanes/error.hpp chemlanes/mechanism/mechanism.hpp)
set(headers_solver chemlanes/batch/solver.hpp chemlanes/batch/experimental/team_solver.hpp)
set(headers_distributed chemlanes/distributed/balancer.hpp)
set(headers_runs chemlanes/runs/failed_cells.hpp)
set(headers_c bindings/c/chemlanes/chemlanes.h bindings/c/chemlanes/diagnostics.h)
set(headers_c_distributed bindings/c_distributed/chemlanes/distributed.h)
set(headers_c_runs bindings/c_runs/chemlanes/failed_cells.h)

get_property(libraries GLOBAL PROPERTY CHEMLANES_LIBRARIES)
set(headers "")
set(component_table "")
foreach(name IN LISTS libraries)
  set(target chemlanes_${name})
  chemlanes_install_rpath(${target} ${CMAKE_INSTALL_LIBDIR})
  list(APPEND headers ${headers_${name}})
  get_target_property(modules ${target} Fortran_MODULE_DIRECTORY)
  if(modules)
    install(DIRECTORY ${modules}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${module_folder})
    target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/${module_folder}>)
  endif()
  install(TARGETS ${target} EXPORT chemlanes-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT chemlanes-${name} NAMESPACE chemlanes:: DESTINATION ${config_folder} FILE ${name}.cmake)

  chemlanes_needed_libraries(needed ${name})
  chemlanes_needed_packages(packages ${needed})
  string(APPEND component_table "set(_chemlanes_${name}_libraries \"${needed}\")\n"
                                "set(_chemlanes_${name}_packages \"${packages}\")\n")
  if(name STREQUAL "solver")
    chemlanes_install_pkg_config(chemlanes ${name})
  elseif(headers_${name} OR modules)
    string(REPLACE "_" "-" module chemlanes-${name})
    chemlanes_install_pkg_config(${module} ${name})
  endif()
endforeach()

list(JOIN headers " " headers)
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install-headers.cmake CODE
  "chemlanes_install_headers([[${CMAKE_INSTALL_INCLUDEDIR}]] [[${PROJECT_SOURCE_DIR}/lib]] ${headers})")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/mechanisms/ DESTINATION ${mechanism_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/chemlanes)
if(CHEMLANES_CLI)
  chemlanes_install_rpath(chemlanes ${CMAKE_INSTALL_BINDIR})
  install(TARGETS chemlanes)
endif()

if(TARGET chemlanes_python)  # It installs itself, and has no target for users.
  list(APPEND libraries python)
endif()

# All that `cmake --install` needs, without the tests.
list(TRANSFORM libraries PREPEND chemlanes_ OUTPUT_VARIABLE targets)
add_custom_target(chemlanes_installable)
foreach(target IN LISTS targets ITEMS chemlanes chemlanesFoam)
  if(TARGET ${target})
    add_dependencies(chemlanes_installable ${target})
  endif()
endforeach()

set(config ${PROJECT_BINARY_DIR}/package/chemlanes-config)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/chemlanes-config.cmake.in ${config}.cmake
  INSTALL_DESTINATION ${config_folder} PATH_VARS mechanism_folder python_folder
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${config}.cmake ${config}-version.cmake ${CMAKE_CURRENT_LIST_DIR}/repair-imports.cmake
  DESTINATION ${config_folder})

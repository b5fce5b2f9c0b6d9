# The package is put together in the build's folder `python`, from which it can be imported as it is.
set(package ${PROJECT_BINARY_DIR}/python/chemlanes)
set(CHEMLANES_PYTHON_INSTALL_DIR lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages
  CACHE STRING "The folder, below the prefix, into which the Python package is installed")
set(destination ${CHEMLANES_PYTHON_INSTALL_DIR}/chemlanes)

pybind11_add_module(chemlanes_python NO_EXTRAS core.cpp studies.cpp)
chemlanes_configure(chemlanes_python)
target_link_libraries(chemlanes_python PRIVATE chemlanes_analysis chemlanes_solver OpenMP::OpenMP_CXX)
target_include_directories(chemlanes_python SYSTEM PRIVATE ${DLPACK_INCLUDE_DIR})
chemlanes_hide_static_libraries(chemlanes_python)
target_compile_definitions(chemlanes_python PRIVATE CHEMLANES_VERSION="${PROJECT_VERSION}")
target_compile_options(chemlanes_python PRIVATE -O1)  # No time is spent here, but in compiling it.
set_target_properties(chemlanes_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
chemlanes_install_rpath(chemlanes_python ${destination})

# Copies the files of `folder` that match the patterns to `subfolder` of the package.
function(add_to_package subfolder folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  file(MAKE_DIRECTORY ${package}/${subfolder})
  foreach(file IN LISTS files)
    configure_file(${file} ${package}/${subfolder} COPYONLY)
  endforeach()
  if(CHEMLANES_INSTALL OR SKBUILD)
    install(FILES ${files} DESTINATION ${destination}/${subfolder} COMPONENT python)
  endif()
endfunction()

add_to_package("" ${CMAKE_CURRENT_SOURCE_DIR}/chemlanes *.py *.pyi py.typed)
add_to_package(mechanisms ${PROJECT_SOURCE_DIR}/mechanisms *.yaml README.md)
if(CHEMLANES_INSTALL OR SKBUILD)
  install(TARGETS chemlanes_python DESTINATION ${destination} COMPONENT python)
endif()

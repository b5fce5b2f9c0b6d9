# The plug-in is built if OpenFOAM's environment is active, or CHEMLANES_OPENFOAM names its folder.
set(CHEMLANES_OPENFOAM "" CACHE PATH "OpenFOAM's folder; by default WM_PROJECT_DIR of the environment")
set(foam_folder ${CHEMLANES_OPENFOAM})
if(NOT foam_folder)
  # OpenCFD's releases, whose interface this is, set FOAM_API; the Foundation's do not.
  if(NOT DEFINED ENV{FOAM_API} OR NOT "$ENV{WM_PRECISION_OPTION}" STREQUAL "DP" OR SKBUILD)
    return()
  endif()
  set(foam_folder $ENV{WM_PROJECT_DIR})
endif()

# The first of each pair is OpenFOAM's own layout, and the second is conda-forge's.
file(GLOB foam_sources ${foam_folder}/src ${foam_folder}/include/OpenFOAM-*/src)
file(GLOB foam_libraries ${foam_folder}/platforms/*DPInt*/lib ${foam_folder}/lib)
find_path(FOAM_SOURCES thermophysicalModels/chemistryModel/lnInclude/StandardChemistryModel.H
  PATHS ${foam_sources} NO_DEFAULT_PATH)
find_path(FOAM_LIBRARIES libchemistryModel.so PATHS ENV FOAM_LIBBIN ${foam_libraries} NO_DEFAULT_PATH)
if(NOT FOAM_SOURCES OR NOT FOAM_LIBRARIES)
  if(CHEMLANES_OPENFOAM)
    message(FATAL_ERROR "CHEMLANES_OPENFOAM is ${foam_folder}, which lacks OpenFOAM's headers or libraries")
  endif()
  return()
endif()
set(CHEMLANES_OPENFOAM ${foam_folder} CACHE PATH "OpenFOAM's folder" FORCE)
message(STATUS "chemlanes: the plug-in for OpenFOAM in ${foam_folder}")

set(foam_api 2412)
if(DEFINED ENV{FOAM_API})
  set(foam_api $ENV{FOAM_API})
endif()
set(FOAM_API ${foam_api} CACHE STRING "OpenFOAM's version")
set(label_size 32)
if(FOAM_LIBRARIES MATCHES "DPInt64")
  set(label_size 64)
endif()

add_library(chemlanesFoam MODULE case_mechanism.cpp field_solver.cpp selection.cpp)
chemlanes_configure(chemlanesFoam)
target_compile_definitions(chemlanesFoam PRIVATE OPENFOAM=${FOAM_API} WM_DP WM_LABEL_SIZE=${label_size} NoRepository)
foreach(part OpenFOAM OSspecific/POSIX finiteVolume meshTools ODE transportModels/compressible
    thermophysicalModels/basic thermophysicalModels/specie thermophysicalModels/reactionThermo
    thermophysicalModels/thermophysicalProperties thermophysicalModels/chemistryModel)
  target_include_directories(chemlanesFoam SYSTEM PRIVATE ${FOAM_SOURCES}/${part}/lnInclude)
endforeach()
target_link_libraries(chemlanesFoam PRIVATE chemlanes::c)
# As flags, so that their folder stays out of the run path: the solver that loads the plug-in finds them.
foreach(part chemistryModel reactionThermophysicalModels fluidThermophysicalModels specie ODE finiteVolume OpenFOAM)
  target_link_libraries(chemlanesFoam PRIVATE -Wl,${FOAM_LIBRARIES}/lib${part}.so)
endforeach()
set_target_properties(chemlanesFoam PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(CHEMLANES_INSTALL)
  chemlanes_install_rpath(chemlanesFoam ${CMAKE_INSTALL_LIBDIR})
  install(TARGETS chemlanesFoam LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

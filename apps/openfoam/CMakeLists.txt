# The plug-in is built if OpenFOAM's environment is active, or CHEMLANES_OPENFOAM names its folder. The files in this
# folder serve both OpenFOAMs; opencfd/ and foundation/ hold each one's chemistry model.
set(CHEMLANES_OPENFOAM "" CACHE PATH "OpenFOAM's folder; by default WM_PROJECT_DIR of the environment")
set(foam_folder ${CHEMLANES_OPENFOAM})
if(NOT foam_folder)
  if(NOT DEFINED ENV{WM_PROJECT_DIR} OR NOT "$ENV{WM_PRECISION_OPTION}" STREQUAL "DP" OR SKBUILD)
    return()
  endif()
  set(foam_folder $ENV{WM_PROJECT_DIR})
endif()

# The first of each pair is OpenFOAM's own layout, and the second is conda-forge's.
file(GLOB foam_sources ${foam_folder}/src ${foam_folder}/include/OpenFOAM-*/src)
file(GLOB foam_libraries ${foam_folder}/platforms/*DPInt*/lib ${foam_folder}/lib)
set(opencfd_header thermophysicalModels/chemistryModel/lnInclude/StandardChemistryModel.H)
set(foundation_header thermophysicalModels/chemistryModel/lnInclude/standard_chemistryModel.H)  # New in version 14.
find_path(FOAM_SOURCES NAMES ${opencfd_header} ${foundation_header} PATHS ${foam_sources} NO_DEFAULT_PATH)
find_path(FOAM_LIBRARIES libchemistryModel.so PATHS ENV FOAM_LIBBIN ${foam_libraries} NO_DEFAULT_PATH)
if(NOT FOAM_SOURCES OR NOT FOAM_LIBRARIES)
  set(cause "${foam_folder} lacks the headers or libraries of OpenCFD's OpenFOAM, or of the Foundation's version 14")
  if(CHEMLANES_OPENFOAM)
    message(FATAL_ERROR "CHEMLANES_OPENFOAM: ${cause}")
  endif()
  message(STATUS "chemlanes: no plug-in, since ${cause}")
  return()
endif()
set(CHEMLANES_OPENFOAM ${foam_folder} CACHE PATH "OpenFOAM's folder" FORCE)
message(STATUS "chemlanes: the plug-in for OpenFOAM in ${foam_folder}")

add_library(chemlanesFoam MODULE
  balancer.cpp
  case_mechanism.cpp
  failure_reporter.cpp
  field_solver.cpp
  mechanism_in_use.cpp)
chemlanes_configure(chemlanesFoam)
set(label_size 32)
if(FOAM_LIBRARIES MATCHES "DPInt64")
  set(label_size 64)
endif()
target_compile_definitions(chemlanesFoam PRIVATE WM_DP WM_LABEL_SIZE=${label_size} NoRepository
  CHEMLANES_HAS_MPI=$<BOOL:${CHEMLANES_MPI}> CHEMLANES_HAS_HDF5=$<BOOL:${CHEMLANES_CLI}>)
target_include_directories(chemlanesFoam PRIVATE .)

set(header_folders OpenFOAM OSspecific/POSIX finiteVolume meshTools
  thermophysicalModels/basic thermophysicalModels/specie thermophysicalModels/chemistryModel)
set(libraries chemistryModel fluidThermophysicalModels specie finiteVolume meshTools OpenFOAM)
if(EXISTS ${FOAM_SOURCES}/${opencfd_header})
  set(host opencfd)
  set(foam_api 2412)
  if(DEFINED ENV{FOAM_API})
    set(foam_api $ENV{FOAM_API})
  endif()
  set(FOAM_API ${foam_api} CACHE STRING "The version of OpenCFD's OpenFOAM")
  target_compile_definitions(chemlanesFoam PRIVATE OPENFOAM=${FOAM_API})
  target_sources(chemlanesFoam PRIVATE opencfd/chemistry_model.cpp)
  list(APPEND header_folders ODE transportModels/compressible
    thermophysicalModels/reactionThermo thermophysicalModels/thermophysicalProperties)
  list(APPEND libraries reactionThermophysicalModels ODE)
else()
  set(host foundation)
  target_compile_definitions(chemlanesFoam PRIVATE WM_ARCH_OPTION=64 LIB_NAME=libchemlanesFoam.so)
  target_sources(chemlanesFoam PRIVATE foundation/case_chemistry.cpp foundation/chemistry_model.cpp)
  list(APPEND header_folders physicalProperties thermophysicalModels/multicomponentThermo)
  list(APPEND libraries multicomponentThermophysicalModels)
endif()
foreach(part IN LISTS header_folders)
  target_include_directories(chemlanesFoam SYSTEM PRIVATE ${FOAM_SOURCES}/${part}/lnInclude)
endforeach()
# As flags, so that their folder stays out of the run path: the solver that loads the plug-in finds them.
foreach(part IN LISTS libraries)
  target_link_libraries(chemlanesFoam PRIVATE -Wl,${FOAM_LIBRARIES}/lib${part}.so)
endforeach()

if(CHEMLANES_MPI AND EXISTS ${FOAM_LIBRARIES}/libmpi.so AND EXISTS ${foam_folder}/include/mpi.h)
  # conda-forge's OpenFOAM brings its own MPI, so the balancer is compiled once more, for that one.
  file(GLOB mpi_headers ${foam_folder}/include/mpi*.h)
  file(COPY ${mpi_headers} DESTINATION mpi)
  add_library(chemlanesFoam_balancer STATIC)
  chemlanes_configure(chemlanesFoam_balancer)
  foreach(original chemlanes_distributed chemlanes_c_distributed)
    get_target_property(sources ${original} SOURCES)
    get_target_property(folder ${original} SOURCE_DIR)
    list(TRANSFORM sources PREPEND ${folder}/)
    target_sources(chemlanesFoam_balancer PRIVATE ${sources})
  endforeach()
  target_include_directories(chemlanesFoam_balancer PUBLIC ${PROJECT_SOURCE_DIR}/lib/bindings/c_distributed)
  target_include_directories(chemlanesFoam_balancer SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/mpi)
  target_compile_definitions(chemlanesFoam_balancer PUBLIC MPICH_SKIP_MPICXX OMPI_SKIP_MPICXX)
  target_link_libraries(chemlanesFoam_balancer PRIVATE -Wl,${FOAM_LIBRARIES}/libmpi.so,-rpath,${FOAM_LIBRARIES}
    chemlanes_c chemlanes_solver chemlanes_kernels)
  target_link_libraries(chemlanesFoam PRIVATE chemlanesFoam_balancer)
elseif(CHEMLANES_MPI)
  target_link_libraries(chemlanesFoam PRIVATE chemlanes::c_distributed)
endif()
target_link_libraries(chemlanesFoam PRIVATE chemlanes::c $<$<BOOL:${CHEMLANES_CLI}>:chemlanes::c_runs>)
chemlanes_hide_static_libraries(chemlanesFoam)

set_target_properties(chemlanesFoam PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib FOAM_HOST ${host})
if(CHEMLANES_INSTALL)
  chemlanes_install_rpath(chemlanesFoam ${CMAKE_INSTALL_LIBDIR})
  install(TARGETS chemlanesFoam LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

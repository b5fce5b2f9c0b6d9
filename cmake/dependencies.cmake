# A project that adds this one as a subdirectory may already have these targets.
if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos REQUIRED)
endif()
if(NOT TARGET yaml-cpp::yaml-cpp AND NOT TARGET yaml-cpp)
  find_package(yaml-cpp REQUIRED)
endif()
if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()
if(NOT TARGET xsimd)
  find_package(xsimd REQUIRED)
  set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "")  # Debian's asks for xtl, for complex numbers.
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
include(${CMAKE_CURRENT_LIST_DIR}/repair-imports.cmake)

if(CHEMLANES_KOKKOS_KERNELS AND Kokkos_DIR AND NOT TARGET Kokkos::kokkoskernels)
  # Only one that was installed with this Kokkos will do.
  find_package(KokkosKernels QUIET PATHS ${Kokkos_DIR}/../KokkosKernels NO_DEFAULT_PATH)
  if(KokkosKernels_FOUND AND NOT TARGET Kokkos::kokkoskernels)
    add_library(Kokkos::kokkoskernels INTERFACE IMPORTED)  # The batched LU is all in headers.
  endif()
endif()

if(CHEMLANES_CLI)
  find_package(HDF5 REQUIRED COMPONENTS C)
  find_package(CLI11 REQUIRED)
endif()

# From here on, CHEMLANES_FORTRAN, CHEMLANES_MPI and CHEMLANES_PYTHON say whether that part is built.
if(CHEMLANES_FORTRAN)
  include(CheckLanguage)
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    enable_language(Fortran)
  else()
    set(CHEMLANES_FORTRAN OFF)
  endif()
endif()

if(CHEMLANES_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)  # MPI::MPI_CXX is then the C interface, for C++ sources.
  find_package(MPI)
  if(NOT MPI_C_FOUND OR NOT MPI_CXX_FOUND)
    set(CHEMLANES_MPI OFF)
  endif()
endif()

if(CHEMLANES_PYTHON)
  find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
  if(Python_FOUND)
    find_package(pybind11 CONFIG QUIET)
  endif()
  if(NOT pybind11_FOUND)
    set(CHEMLANES_PYTHON OFF)
  endif()
endif()
message(STATUS "chemlanes: Fortran ${CHEMLANES_FORTRAN}, MPI ${CHEMLANES_MPI}, Python ${CHEMLANES_PYTHON}")

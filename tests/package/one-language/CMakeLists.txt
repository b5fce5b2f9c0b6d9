# A project in LANGUAGE alone, which builds SOURCE with one COMPONENT of the installed package.
cmake_minimum_required(VERSION 3.22)
project(one_language LANGUAGES ${LANGUAGE})

find_package(chemlanes REQUIRED COMPONENTS ${COMPONENT})
foreach(unwanted HDF5::HDF5 MPI::MPI_C MPI::MPI_CXX fmt::fmt xsimd)
  if(TARGET ${unwanted})
    message(FATAL_ERROR "The component ${COMPONENT} brought in ${unwanted}")
  endif()
endforeach()
add_executable(example ${SOURCE})
target_link_libraries(example PRIVATE chemlanes::${COMPONENT})

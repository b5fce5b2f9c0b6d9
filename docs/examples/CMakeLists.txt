# A project of its own, which uses only an installed chemlanes:
#   cmake -S docs/examples -B b -DCMAKE_PREFIX_PATH=PREFIX && cmake --build b && ctest --test-dir b
cmake_minimum_required(VERSION 3.22)
project(chemlanes_examples LANGUAGES C CXX)
enable_testing()

find_package(chemlanes 0.1 REQUIRED COMPONENTS solver c)
add_executable(advance_cpp advance.cpp)
target_link_libraries(advance_cpp PRIVATE chemlanes::solver)

set(mechanism ${chemlanes_MECHANISM_DIR}/h2o2.yaml)
add_test(NAME advance_cpp COMMAND advance_cpp ${mechanism})

function(add_example name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME ${name} COMMAND ${name} ${mechanism})
endfunction()

add_example(advance_c advance.c chemlanes::c)
add_example(box box.cpp chemlanes::solver)
add_example(flame flame.cpp chemlanes::solver)
target_compile_options(flame PRIVATE -O2)  # Its views are slow in a build that is not optimised.
add_example(in_kernel in_kernel.cpp chemlanes::solver)

# The others need parts that an installation, or this machine, may lack.
include(CheckLanguage)
check_language(Fortran)
find_package(chemlanes OPTIONAL_COMPONENTS fortran distributed python)

if(chemlanes_fortran_FOUND AND CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
  add_example(advance_fortran advance.f90 chemlanes::fortran)
endif()

if(chemlanes_distributed_FOUND)
  add_executable(balanced balanced.cpp)
  target_link_libraries(balanced PRIVATE chemlanes::distributed)
  add_test(NAME balanced COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:balanced> ${mechanism})
  # Open MPI would refuse to run in a container, as root, or on one core.
  set_tests_properties(balanced PROPERTIES ENVIRONMENT
    "OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1;OMPI_MCA_rmaps_base_oversubscribe=1")
endif()

if(chemlanes_python_FOUND)
  # The first Python on the PATH that the module was built for, and that has NumPy.
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  foreach(folder IN LISTS folders)
    set(python ${folder}/python${chemlanes_PYTHON_VERSION})
    execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE unfit ERROR_QUIET)
    if(NOT unfit)
      add_test(NAME advance_python COMMAND ${python} -B ${PROJECT_SOURCE_DIR}/advance.py)
      set_tests_properties(advance_python PROPERTIES ENVIRONMENT PYTHONPATH=${chemlanes_PYTHON_DIR})
      break()
    endif()
  endforeach()
  if(NOT TEST advance_python)
    message(WARNING "advance.py is left out: the PATH has no python${chemlanes_PYTHON_VERSION} with NumPy.")
  endif()
endif()

# Gives one of the project's own targets the project's compiler settings.
function(chemlanes_configure target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
  target_compile_features(${target} PUBLIC cxx_std_17)
  # Only fmt's headers are used, under another name; support/fmt.cpp compiles the rest.
  target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:fmt=chemlanes_fmt>)
  # Fast math would fold away the range reduction of exp, and the tests for values that are not finite.
  if(NOT PROJECT_IS_TOP_LEVEL OR "${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS} ${CMAKE_Fortran_FLAGS}" MATCHES "-Ofast|-math")
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:-ffp-contract=off -fno-fast-math>"  # In this order Clang does not warn.
      $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-fno-fast-math>)
    target_link_options(${target} PRIVATE -fno-fast-math)  # Or loading a library turns off denormal numbers.
  endif()
  # Without contraction, a scalar and every width of pack round alike.
  set(options -Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno $<$<BOOL:${CHEMLANES_NATIVE}>:-march=native>)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>"
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wall;-Wextra>"
    $<$<BOOL:${CHEMLANES_WERROR}>:-Werror>)
endfunction()

# chemlanes_library(NAME sources...) makes chemlanes_NAME, also known as chemlanes::NAME. It is installed with its
# Fortran modules as the package's component NAME, which finds what the library links.
function(chemlanes_library name)
  set(target chemlanes_${name})
  add_library(${target} ${ARGN})
  add_library(chemlanes::${name} ALIAS ${target})
  chemlanes_configure(${target})
  if(name MATCHES "^(kernels|solver)$")
    target_compile_options(${target} PRIVATE ${CHEMLANES_KERNEL_FLAGS})
  endif()
  if(BUILD_SHARED_LIBS OR CMAKE_BUILD_TYPE STREQUAL "Release")  # A static build then shares the compiler's cache.
    set_target_properties(${target} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  endif()
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    DEFINE_SYMBOL "")  # Static and shared builds then share a compiler cache.
  if(ARGN MATCHES "\\.[fF]90")
    set(modules ${PROJECT_BINARY_DIR}/fortran/${name})
    file(MAKE_DIRECTORY ${modules})
    set_target_properties(${target} PROPERTIES Fortran_MODULE_DIRECTORY ${modules})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${modules}>)
  elseif(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
  endif()
  set_property(GLOBAL APPEND PROPERTY CHEMLANES_LIBRARIES ${name})
endfunction()

# Compiles each library and the program in a few units, since most of a small file's time goes to its headers and their
# templates. The widest kernel takes long enough alone, and CMake leaves out a source that has flags of its own.
function(chemlanes_join_sources)
  get_property(targets GLOBAL PROPERTY CHEMLANES_LIBRARIES)
  list(TRANSFORM targets PREPEND chemlanes_)
  if(CHEMLANES_CLI)
    list(APPEND targets chemlanes)
  endif()
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes an included source for a header.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "pack[14]_kernel|carried_headers")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
      set(group rest)
      if(source MATCHES "(_kernel|/trace)\\.cpp$")
        set(group kernels)
      elseif(source MATCHES "/(chemkin|yaml|plan|generator|tasks|commands)/[^/]*$")
        set(group ${CMAKE_MATCH_1})
      endif()
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()

# Keeps the static libraries that go into a plug-in, such as the Python module, out of what it exports.
function(chemlanes_hide_static_libraries target)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  endif()
endfunction()

# Lets TARGET, once installed in FOLDER, find the project's shared libraries wherever the prefix is.
function(chemlanes_install_rpath target folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE libraries)
  set(origin $ORIGIN)
  if(APPLE)
    set(origin @loader_path)
  endif()
  if(BUILD_SHARED_LIBS)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin}/${libraries})
  endif()
  if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)  # For a Kokkos or an MPI outside the system's folders.
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endfunction()

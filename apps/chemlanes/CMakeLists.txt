add_executable(chemlanes
  arguments.cpp
  check.cpp
  command_line.cpp
  compare.cpp
  config.cpp
  convert.cpp
  diagnostics_summary.cpp
  ignition.cpp
  ignition_summary.cpp
  info.cpp
  json.cpp
  main.cpp
  mix.cpp
  mixture_options.cpp
  printing.cpp
  progress_bar.cpp
  rates.cpp
  replay.cpp
  replay_summary.cpp
  run.cpp
  run_summary.cpp
  shared_options.cpp
  solver_options.cpp
  solving.cpp)
chemlanes_configure(chemlanes)
target_link_libraries(chemlanes PRIVATE chemlanes_runs chemlanes_solver CLI11::CLI11)
set_source_files_properties(info.cpp PROPERTIES COMPILE_DEFINITIONS
  "CHEMLANES_YAML_CPP_VERSION=\"${yaml-cpp_VERSION}\";CHEMLANES_XSIMD_VERSION=\"${xsimd_VERSION}\"")
# Parsing takes microseconds, and optimising CLI11 is slow.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The program finds its bundled mechanisms here, as it does in an installed tree.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/chemlanes)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/mechanisms ${PROJECT_BINARY_DIR}/share/chemlanes/mechanisms SYMBOLIC)

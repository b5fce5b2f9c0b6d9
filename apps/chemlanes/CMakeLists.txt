add_executable(chemlanes
  commands/check.cpp
  commands/compare.cpp
  commands/compile.cpp
  commands/convert.cpp
  commands/ignition.cpp
  commands/info.cpp
  commands/mix.cpp
  commands/properties.cpp
  commands/replay.cpp
  commands/run.cpp
  commands/solve_field.cpp
  commands/stirred.cpp
  main.cpp
  options/arguments.cpp
  options/command_line.cpp
  options/config.cpp
  options/mixture_options.cpp
  options/shared_options.cpp
  options/study_options.cpp
  output/diagnostics_summary.cpp
  output/ignition_summary.cpp
  output/advice.cpp
  output/json.cpp
  output/printing.cpp
  output/replay_summary.cpp
  output/run_summary.cpp
  output/stirred_summary.cpp
  output/study_summary.cpp
  process.cpp
  tables/csv.cpp
  tables/shots.cpp
  tables/table.cpp
  tables/volume_history.cpp
  tables/written_number.cpp)
chemlanes_configure(chemlanes)
target_include_directories(chemlanes PRIVATE .)
target_link_libraries(chemlanes PRIVATE chemlanes_runs chemlanes_solver chemlanes_kernels CLI11::CLI11 nlohmann_json::nlohmann_json
  ${LIBCSV_LIBRARY})
target_include_directories(chemlanes SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
set_source_files_properties(commands/info.cpp PROPERTIES COMPILE_DEFINITIONS
  "CHEMLANES_YAML_CPP_VERSION=\"${yaml-cpp_VERSION}\";CHEMLANES_XSIMD_VERSION=\"${xsimd_VERSION}\"")
# Options and summaries take no time to speak of, and optimising CLI11 and nlohmann is slow.
set_source_files_properties(options/command_line.cpp output/json.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The program finds its bundled mechanisms here, as it does in an installed tree.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/chemlanes)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/mechanisms ${PROJECT_BINARY_DIR}/share/chemlanes/mechanisms SYMBOLIC)

chemlanes_library(mechanism
  chemkin/auxiliary.cpp
  chemkin/context.cpp
  chemkin/equation.cpp
  chemkin/lines.cpp
  chemkin/nasa7.cpp
  chemkin/nasa9.cpp
  chemkin/reactions.cpp
  chemkin/read_chemkin.cpp
  chemkin/record_fields.cpp
  chemkin/sections.cpp
  chemkin/thermo.cpp
  chemkin/transport.cpp
  files/bundled.cpp
  files/formats.cpp
  mechanism.cpp
  model/check_duplicates.cpp
  model/check_rate.cpp
  model/check_thermo.cpp
  model/check_transport.cpp
  model/colliders.cpp
  model/content_hash.cpp
  model/elements.cpp
  model/thermo_fit.cpp
  model/validate.cpp
  yaml/documents.cpp
  yaml/entry.cpp
  yaml/equation.cpp
  yaml/node.cpp
  yaml/read_rate.cpp
  yaml/read_reaction.cpp
  yaml/read_species.cpp
  yaml/read_yaml.cpp
  yaml/sections.cpp
  yaml/transport.cpp
  yaml/write_reaction.cpp
  yaml/write_yaml.cpp)
target_link_libraries(chemlanes_mechanism PRIVATE yaml-cpp::yaml-cpp ${CMAKE_DL_LIBS})

# A host that adds chemlanes as a subdirectory installs no mechanisms, and finds them among the sources.
set(mechanism_folder ${PROJECT_SOURCE_DIR}/mechanisms)
if(CHEMLANES_INSTALL)
  cmake_path(SET mechanism_folder NORMALIZE ${CMAKE_INSTALL_FULL_BINDIR}/../share/chemlanes/mechanisms)
endif()
set_source_files_properties(files/bundled.cpp PROPERTIES
  COMPILE_DEFINITIONS CHEMLANES_CONFIGURED_MECHANISM_DIR="${mechanism_folder}")

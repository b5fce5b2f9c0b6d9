chemlanes_library(analysis
  histories/compression.cpp
  histories/histories.cpp
  ignition/criterion_text.cpp
  ignition/ignition.cpp
  mixtures/mixtures.cpp
  stirred/stirred.cpp
  study.cpp)
target_link_libraries(chemlanes_analysis PUBLIC chemlanes_mechanism PRIVATE chemlanes_solver OpenMP::OpenMP_CXX)

# The Python package needs none of these, and so no pugixml.
if(CHEMLANES_CLI)
  target_sources(chemlanes_analysis PRIVATE
    openfoam/case_files.cpp
    openfoam/gas_fits.cpp
    plot/arrhenius_plot.cpp
    plot/chart.cpp
    plot/plot_axis.cpp
    plot/stirred_plot.cpp
    summaries/comparison.cpp
    summaries/mechanism_summary.cpp)
  target_link_libraries(chemlanes_analysis PRIVATE pugixml::pugixml)
endif()

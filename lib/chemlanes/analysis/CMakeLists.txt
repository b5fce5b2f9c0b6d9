chemlanes_library(analysis
  histories/compression.cpp
  histories/histories.cpp
  ignition/ignition.cpp
  stirred/stirred.cpp
  study.cpp
  mixtures/mixtures.cpp
  plot/arrhenius_plot.cpp
  plot/chart.cpp
  plot/plot_axis.cpp
  summaries/comparison.cpp
  summaries/mechanism_summary.cpp)
target_link_libraries(chemlanes_analysis PUBLIC chemlanes_mechanism PRIVATE chemlanes_solver OpenMP::OpenMP_CXX pugixml::pugixml)

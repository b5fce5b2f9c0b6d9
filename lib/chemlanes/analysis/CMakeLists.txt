chemlanes_library(analysis
  ignition/ignition.cpp
  ignition/ignition_trace.cpp
  ignition/mixture_integrator.cpp
  mixtures/mixtures.cpp
  plot/arrhenius_plot.cpp
  plot/chart.cpp
  plot/plot_axis.cpp
  summaries/comparison.cpp
  summaries/mechanism_summary.cpp)
target_link_libraries(chemlanes_analysis PUBLIC chemlanes_mechanism PRIVATE chemlanes_solver OpenMP::OpenMP_CXX pugixml::pugixml)

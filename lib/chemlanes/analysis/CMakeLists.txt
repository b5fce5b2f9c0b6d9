chemlanes_library(analysis
  detail/comparison.cpp
  detail/mechanism_summary.cpp
  detail/mixture_grid.cpp
  detail/mixtures.cpp
  detail/quantity.cpp
  detail/unit_spellings.cpp)
target_link_libraries(chemlanes_analysis PUBLIC chemlanes_mechanism)

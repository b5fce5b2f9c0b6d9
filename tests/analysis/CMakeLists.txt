if(NOT CHEMLANES_CLI)
  return()
endif()
chemlanes_test(analysis SOURCES analysis_test.cpp peak_test.cpp LIBRARIES chemlanes_analysis)

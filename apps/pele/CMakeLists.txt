# A Pele case compiles the reactor itself, with its own mechanism and AMReX, so it is installed as source.
if(CHEMLANES_INSTALL AND NOT SKBUILD)
  install(FILES Make.package chemlanes_box_solver.cpp chemlanes_box_solver.hpp chemlanes_reactor.cpp
    chemlanes_reactor.hpp DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/chemlanes/pele)
endif()

chemlanes_test(mechanism
  SOURCES collider_test.cpp file_test.cpp phase_test.cpp reaction_test.cpp text_test.cpp transport_test.cpp
          write_test.cpp
  LIBRARIES chemlanes::mechanism)
add_subdirectory(chemkin)

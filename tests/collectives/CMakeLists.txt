find_package(Threads REQUIRED)
chemlanes_test(collectives SOURCES keys_test.cpp reduce_test.cpp LIBRARIES Kokkos::kokkos Threads::Threads)

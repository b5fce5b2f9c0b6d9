# shellcheck shell=bash
# Shell functions that build the project. Source this from the project's root.

# shellcheck source=tools/support/packages.sh
source tools/support/packages.sh

# Installs the compilers and the libraries.
install_dependencies() {
  debian_install g++ gfortran cmake ninja-build libtrilinos-kokkos-dev libtrilinos-kokkos-kernels-dev \
    libyaml-cpp-dev libhdf5-dev libcli11-dev libfmt-dev libxsimd-dev libopenmpi-dev openmpi-bin python3-dev \
    python3-numpy pybind11-dev libgtest-dev libgmock-dev zlib1g-dev nlohmann-json3-dev libutfcpp-dev liblzf-dev \
    libpugixml-dev libcsv-dev libdlpack-dev
}

# configure PRESET [CMAKE OPTION...]
configure() {
  local preset=$1
  shift
  # CMake reads this variable only for a new build folder.
  if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}; fi
  cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null
}

# build PRESET [TARGET...]: by default the preset's targets. One job per core, as the kernels take much memory.
build() {
  local preset=$1
  shift
  cmake --build --preset "$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${1:+--target} "$@"
}

#include "failure_reporter.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "OStringStream.H"
#include "Time.H"
#include "entries.hpp"

#if CHEMLANES_HAS_HDF5
#include "chemlanes/failed_cells.h"
#endif

namespace chemlanes::foam {
namespace {

const char* explain(int status) {
  switch (status) {
    case CHEMLANES_STATUS_INVALID_STATE:
      return "its state is not physical, or its mass fractions are off by more than repairLimit";
    case CHEMLANES_STATUS_TOO_MANY_STEPS:
      return "it needs more than maxSteps steps";
    case CHEMLANES_STATUS_STEP_UNDERFLOW:
      return "its step became too small";
    default:
      return "the thermo or rate fits are unusable at its temperature";
  }
}

}  // namespace

#if CHEMLANES_HAS_HDF5
std::string FailureReporter::save(const chemlanes_mechanism* mechanism, const chemlanes_solver* solver,
                                  const chemlanes_cells& cells, double dt) {
  // A run that goes on with failures in every step must not fill the disk.
  constexpr int most_files = 10, most_cells = 1000;
  if (++files_ > most_files) return "";
  const std::string folder = mesh_.time().path() / "failedCells" / mesh_.dbDir() / phase_;
  const std::string yaml_path = folder + "/mechanism.yaml",
                    path = folder + "/step" + std::to_string(mesh_.time().timeIndex()) + ".h5";
  std::error_code reported_below;
  std::filesystem::create_directories(folder, reported_below);
  const char* yaml = nullptr;
  if (chemlanes_save_failed_cells(path.c_str(), solver, &cells, dt, most_cells, nullptr) != CHEMLANES_OK ||
      chemlanes_mechanism_to_yaml(mechanism, &yaml) != CHEMLANES_OK) {
    return std::string("They could not be saved: ") + chemlanes_last_error() + "\n";
  }
  if (!(std::ofstream(yaml_path) << yaml << std::flush))
    return "They are in " + path + ", but " + yaml_path + " could not be written.\n";
  return "To see the first one's steps: chemlanes replay '" + yaml_path + "' '" + path + "' --cell 0\n";
}
#else
std::string FailureReporter::save(const chemlanes_mechanism*, const chemlanes_solver*, const chemlanes_cells&,
                                  double) {
  return ++files_ > 1 ? "" : "To have them saved, build the plug-in with CHEMLANES_CLI on.\n";
}
#endif

void FailureReporter::report(const State& state, const std::vector<int>& status,
                             const std::string& advice) const {
  constexpr int most_listed = 5;
  const auto failed = std::count_if(status.begin(), status.end(), [](int code) { return code < 0; });
  Foam::OStringStream text;
  text << "The chemistry failed in " << static_cast<Foam::label>(failed) << " of " << state.size()
       << " cells.\n";
  for (Foam::label cell = 0, listed = 0; cell < state.size() && listed < most_listed; ++cell) {
    if (status[cell] >= 0) continue;
    ++listed;
    text << "    Cell " << cell << " at " << mesh_.cellCentres()[cell]
         << ", with T = " << state.temperature[cell] << " and rho = " << state.density[cell] << ": "
         << explain(status[cell]) << ".\n";
  }
  text << advice.c_str();
  if (stops_) {
    FatalErrorIn("chemlanes") << text.str().c_str()
                              << "To go on without reactions in such cells, set stopOnFailure to false in "
                                 "chemlanesCoeffs."
                              << Foam::exit(Foam::FatalError);
  }
  // A Warning would be printed by the first rank only.
  Foam::Pout << "--> chemlanes warning: " << text.str().c_str() << "They do not react in this step."
             << Foam::endl;
}

}  // namespace chemlanes::foam

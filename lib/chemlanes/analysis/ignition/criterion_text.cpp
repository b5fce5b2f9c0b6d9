#include "chemlanes/analysis/ignition/criterion_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::analysis {

using Kind = Criterion::Kind;

Criterion parse_criterion(const std::string& text, const Mechanism& mechanism, const std::string& place) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string word = lower_case(text.substr(0, colon + 1));
  std::string argument(trim(text.substr(word.size())));
  if (word == "dtdt") return {Kind::temperature_slope};
  if (word == "dpdt") return {Kind::pressure_slope};
  if (word == "max:") return {Kind::species_peak, require_species(mechanism, argument, place)};
  if (word == "slope:") return {Kind::species_slope, require_species(mechanism, argument, place)};
  if (word == "onset:") return {Kind::species_onset, require_species(mechanism, argument, place)};
  if (word != "rise:") {
    throw InputError(
        place + ": '" + text +
        "' is unknown; use dTdt, dpdt or max:SPECIES, slope:SPECIES, onset:SPECIES or rise:KELVIN");
  }
  // A difference of temperatures takes no unit that has an offset.
  if (!argument.empty() && argument.back() == 'K') argument.pop_back();
  const double gain = parse_number(trim(argument)).value_or(0);
  if (gain <= 0) throw InputError(place + ": '" + text + "' needs a rise in kelvin above 0, as in rise:400");
  return {Kind::temperature_gain, -1, gain};
}

std::string describe_criterion(const Criterion& criterion, const Mechanism& mechanism) {
  const std::string species = criterion.species < 0 ? "" : mechanism.species_names()[criterion.species];
  switch (criterion.kind) {
    case Kind::temperature_slope:
      return "greatest dT/dt";
    case Kind::pressure_slope:
      return "greatest dp/dt";
    case Kind::species_peak:
      return "greatest mass fraction of " + species;
    case Kind::species_slope:
      return "steepest rise of " + species;
    case Kind::species_onset:
      return "onset of " + species;
    case Kind::temperature_gain:
      break;
  }
  return fmt::format("rise by {:g} K", criterion.gain);
}

}  // namespace chemlanes::detail::analysis

#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "chemlanes/mechanism/model/model.hpp"

// The checks that do not depend on a file's format. Each throws InputError, and appends to the model's
// warnings.
namespace chemlanes::detail::mechanism {

/// Sets each species' weight, and checks names, orders and element balance. It also runs the three checks
/// below.
void validate(Model& model);

/// Refuses malformed ranges, and warns of fits that jump where two ranges meet.
void check_thermo(Model& model);

/// Refuses parameters that leave a rate constant undefined, and warns of those that could be read in two
/// ways.
void check_rates(Model& model);

/// Refuses unmarked duplicates and marks without a partner, and applies `Model::collider_overlap`.
void check_duplicates(Model& model);

/// The limit on reactions among the same species that have no duplicate mark, since those are compared in
/// pairs.
inline constexpr std::size_t max_similar_reactions = 2000;

/// Refuses a mechanism with rate forms that Cantera lacks, and names those reactions.
void require_cantera_forms(const Model& model);

/// Refuses transport data that the species cannot have.
void check_transport(const TransportData& data, const Species& species, const std::vector<Element>& elements);

/// Adds one warning for all the species that have a `transport_fault`.
void warn_of_transport_faults(Model& model);

/// Whether every species has transport data.
[[nodiscard]] bool has_transport(const Model& model);

[[nodiscard]] std::vector<std::string> species_without_transport(const Model& model);

/// A message that names those species, and the remedy.
[[nodiscard]] std::string describe_missing_transport(const Model& model);

/// Throws the first malformed record's error, or else that message if any species lacks data.
void require_transport(const Model& model);

/// Collects the places with one kind of problem into a single warning, which shows the first few.
class WarningGroup {
 public:
  explicit WarningGroup(std::string heading) : text_(std::move(heading)) {}

  void add(const Place& place, const std::string& finding) {
    if (++count_ <= shown) text_ += "\n  " + to_string(place) + ": " + finding;
  }

  void report(std::vector<std::string>& warnings) const {
    if (count_ == 0) return;
    warnings.push_back(count_ <= shown ? text_
                                       : text_ + "\n  and " + std::to_string(count_ - shown) + " more");
  }

 private:
  static constexpr int shown = 5;
  std::string text_;
  int count_ = 0;
};

}  // namespace chemlanes::detail::mechanism

#pragma once

#include <map>
#include <vector>

#include "chemlanes/compiled/generator/recorded.hpp"
#include "chemlanes/kinetics/channel.hpp"
#include "chemlanes/kinetics/plan/channel_list.hpp"
#include "chemlanes/linear/plan/ordering.hpp"
#include "chemlanes/reactor/plan/reactor_plan.hpp"

namespace chemlanes::detail::compiled {

class FunctionWriter;

/// The table kernels of one mechanism and reactor, run once on Recorded numbers. The schedules decide in what
/// order the generated code works out these values, and where it keeps them.
class Recording {
 public:
  /// A channel in the order of evaluation, with the species that no later one has.
  struct Visit {
    int channel;
    std::vector<int> last_species;
  };

  /// With `multiplied`, each channel has rate multipliers among its inputs.
  Recording(const mechanism::Model& model, const reactor::ReactorSettings& settings, bool multiplied);

  /// Says where a function finds the gas and the multipliers.
  void provide_gas(FunctionWriter& function) const;
  void provide_multipliers(FunctionWriter& function) const;

  /// The value of a term of the matrix, but for its weight.
  [[nodiscard]] const Recorded& source_of(const kinetics::JacobianTerm& term) const {
    return linearised[term.source.value];
  }

  TableContext context;
  const reactor::ReactorPlan plan;
  const kinetics::KineticsTables& kinetics = plan.tables.kinetics;
  const std::vector<kinetics::Channel> channels;
  const linear::Ordering ordering;  ///< All head, but for the temperature and the total.
  /// The channels go by their rarest species, so that few species are between their first and last at once.
  std::vector<Visit> visits;
  /// The terms of the matrix. Those of no channel are at -1.
  std::map<int, std::vector<kinetics::JacobianTerm>> terms_by_channel;
  std::vector<int> inert_species;  ///< The species that are in no channel.

  Graph graph;
  std::vector<Recorded> state, multipliers, reverse_multipliers;
  kinetics::Gas<Recorded> gas;
  Recorded shift;

  /// The workspace after evaluate_progress().
  std::vector<Recorded> evaluated;
  std::vector<kinetics::Directions<Recorded>> directions;  ///< Each channel's two rates.

  /// The workspace after TableKernels::linearise(). It has the reverse rate constants as logarithms, since
  /// the factors of their products leave a float's range in a cold cell.
  std::vector<Recorded> linearised;
  Recorded capacity;

 private:
  void order_channels();
  void make_inputs(bool multiplied);
  [[nodiscard]] std::vector<Recorded> fresh_workspace() const;
  void record_rates();
  void record_matrix();
};

}  // namespace chemlanes::detail::compiled

#pragma once

#include <optional>

#include "balancer.hpp"
#include "failure_reporter.hpp"
#include "mechanism_in_use.hpp"
#include "state.hpp"

namespace chemlanes::foam {

/// What the two OpenFOAMs do differently.
struct Host {
  int reactor;                 ///< The equations of its own solvers: one of CHEMLANES_CONSTANT_...
  Foam::dictionary stock_ode;  ///< The settings of its own solver, whose tolerances are our defaults.
  bool asks_for_tdac;          ///< Whether the case has reduction or tabulation.
};

/// One cell's rates of progress in kmol/m^3/s.
struct Progress {
  const double *forward_rates, *reverse_rates;

  [[nodiscard]] double forward(const Reaction& reaction) const { return forward_rates[reaction.number]; }
  [[nodiscard]] double net(const Reaction& reaction) const {
    return forward(reaction) -
           (reaction.has_own_reverse ? forward_rates[reaction.number + 1] : reverse_rates[reaction.number]);
  }
};

/// The chemistry of whole fields: all of the plug-in that is the same in both OpenFOAMs. Errors are
/// FatalErrors.
class FieldSolver {
 public:
  /// `properties` is chemistryProperties.
  FieldSolver(const Foam::IOdictionary& properties, const Foam::polyMesh& mesh, const Host& host,
              const CaseChemistry& chemistry);

  [[nodiscard]] const std::vector<Reaction>& reactions() const { return mechanism_.reactions(); }

  /// Sets the mean rates in kg/m^3/s over `dt`, which has one value for all cells or one for each. Each cell
  /// proposes its next step, up to `longest_step`; returns the shortest proposal. All ranks call it together.
  [[nodiscard]] double advance(const State& state, const Foam::UList<double>& dt,
                               Foam::scalarField& step_size, double longest_step, const SpeciesArrays& rates);

  /// Sets the present rates in kg/m^3/s.
  void production_rates(const State& state, const SpeciesArrays& rates);

  /// The library's chemical time, which is the Foundation's. It is 0 where a cell is skipped or invalid.
  void chemical_time(const State& state, Foam::scalarField& time) const;

  /// Calls `visit` for each cell, with the cell's number.
  void for_each_cell(const State& state, const std::function<void(Foam::label, Progress)>& visit) const;

 private:
  FieldSolver(const Foam::IOdictionary& properties, const Foam::dictionary& settings,
              const Foam::polyMesh& mesh, const Host& host, const CaseChemistry& chemistry);

  MechanismInUse mechanism_;
  std::unique_ptr<chemlanes_solver, void (*)(chemlanes_solver*)> solver_;
  std::optional<Balancer> balancer_;
  FailureReporter failures_;
  std::vector<double> weights_;
  std::vector<int> status_;
};

}  // namespace chemlanes::foam

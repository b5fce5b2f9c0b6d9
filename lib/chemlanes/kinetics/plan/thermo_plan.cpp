#include "chemlanes/kinetics/plan/thermo_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace chemlanes::detail::kinetics {
namespace {

using Nasa9 = std::array<double, 9>;

Nasa9 as_nasa9(mechanism::ThermoModel model, const std::vector<double>& a) {
  constexpr double r = gas_constant;
  switch (model) {
    case mechanism::ThermoModel::nasa7:
      return {0, 0, a[0], a[1], a[2], a[3], a[4], a[5], a[6]};
    case mechanism::ThermoModel::shomate:  // In J/mol and kJ/mol, with t = T / 1000.
      return {1e9 * a[4] / r,
              0,
              1e3 * a[0] / r,
              a[1] / r,
              1e-3 * a[2] / r,
              1e-6 * a[3] / r,
              0,
              1e6 * a[5] / r,
              1e3 * (a[6] - a[0] * std::log(1e3)) / r};
    case mechanism::ThermoModel::constant_cp:
      return {0, 0, a[3] / r, 0, 0, 0, 0, (a[1] - a[3] * a[0]) / r, (a[2] - a[3] * std::log(a[0])) / r};
    case mechanism::ThermoModel::nasa9:
      break;
  }
  return {a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]};
}

ThermoRange make_range(const Nasa9& a, double reference_pressure) {
  ThermoRange range{};
  range.top = infinity;
  range.nasa9_capacity[0] = a[0];
  range.nasa9_capacity[1] = a[1];
  range.enthalpy[0] = a[7];
  for (int i = 0; i < 5; ++i) {
    range.capacity[i] = a[2 + i];
    range.enthalpy[i + 1] = a[2 + i] / (i + 1);
    if (i > 0) range.affinity[i] = log2_e * a[2 + i] / (i * (i + 1));
  }
  range.affinity[0] = log2_e * (a[8] - a[2]) + std::log2(reference_pressure / gas_constant);
  range.affinity[5] = a[2] - 1;
  range.affinity[6] = -log2_e * a[7];
  return range;
}

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The part of `values` that lies in the span of the rows: a least-squares fit, by Gram-Schmidt.
std::vector<double> project(std::vector<std::vector<double>> rows, const std::vector<double>& values) {
  std::vector<double> fit(values.size());
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const double square = dot(*row, *row);
    if (square < 1e-6) continue;
    const auto add_multiple = [&](std::vector<double>& sum, double factor) {
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += factor * (*row)[k];
    };
    add_multiple(fit, dot(values, *row) / square);
    for (auto later = row + 1; later != rows.end(); ++later)
      add_multiple(*later, -dot(*later, *row) / square);
  }
  return fit;
}

}  // namespace

std::vector<std::vector<double>> conserved_elements(const mechanism::Model& model) {
  std::vector<std::vector<double>> elements(model.elements.size(), std::vector<double>(model.species.size()));
  for (std::size_t k = 0; k < model.species.size(); ++k) {
    for (const mechanism::Amount& atoms : model.species[k].composition)
      elements[atoms.index][k] += atoms.value;
  }
  const auto is_unbalanced = [&](const std::vector<double>& atoms) {
    return std::any_of(model.reactions.begin(), model.reactions.end(),
                       [&](const mechanism::Reaction& reaction) {
                         double before = 0, after = 0;
                         for (const mechanism::Amount& term : reaction.reactants)
                           before += term.value * atoms[term.index];
                         for (const mechanism::Amount& term : reaction.products)
                           after += term.value * atoms[term.index];
                         return std::abs(after - before) > 1e-14 * std::max(1.0, std::abs(before));
                       });
  };
  elements.erase(std::remove_if(elements.begin(), elements.end(), is_unbalanced), elements.end());
  return elements;
}

ThermoPlan::ThermoPlan(const mechanism::Model& model) {
  for (const mechanism::Species& species : model.species) {
    ranges_per_species_ = std::max(ranges_per_species_, count_of(species.thermo.ranges));
  }
  ranges_.resize(model.species.size() * ranges_per_species_);
  for (int k = 0; k < count_of(model.species); ++k) {
    const mechanism::Thermo& thermo = model.species[k].thermo;
    for (int i = 0; i < count_of(thermo.ranges); ++i) {
      ThermoRange& range = ranges_[k * ranges_per_species_ + i];
      range = make_range(as_nasa9(thermo.model, thermo.ranges[i]), model.reference_pressure);
      has_nasa9_terms_ = has_nasa9_terms_ || range.nasa9_capacity[0] != 0 || range.nasa9_capacity[1] != 0;
      if (i == 0) continue;
      ThermoRange& colder = ranges_[k * ranges_per_species_ + i - 1];
      const double joint = thermo.temperatures[i];
      // As in Cantera, a break point belongs to the upper range of NASA9, and to the lower one of the others.
      colder.top = thermo.model == mechanism::ThermoModel::nasa9 ? std::nextafter(joint, 0.0) : joint;
      const Temperature<double> at_joint = expand_temperature(joint);
      range.offset = evaluate_range(colder, true, at_joint).continuous_enthalpy -
                     evaluate_range(range, true, at_joint).enthalpy;
    }
    // A cell's temperature is exact in the range without an offset, so that is the one in which most
    // chemistry happens: above the usual break at 1000 K, and below that of large molecules near 1400 K.
    const SpeciesThermo<double> reacting = evaluate(k, 1200);
    for (int i = 0; i < count_of(thermo.ranges); ++i)
      ranges_[k * ranges_per_species_ + i].offset -= reacting.continuous_enthalpy - reacting.enthalpy;
  }
  subtract_element_potentials(model);
}

// A large molecule's affinity overflows an exponential in a cold cell. Most of it is a sum over the atoms.
void ThermoPlan::subtract_element_potentials(const mechanism::Model& model) {
  const std::vector<std::vector<double>> elements = conserved_elements(model);
  const auto potentials_at = [&](double temperature) {
    std::vector<double> affinities(model.species.size());
    for (int k = 0; k < count_of(affinities); ++k) affinities[k] = evaluate(k, temperature).affinity;
    return project(elements, affinities);
  };
  constexpr double cold = 300, hot = 2500;
  const std::vector<double> when_cold = potentials_at(cold), when_hot = potentials_at(hot);
  atom_potentials_.resize(model.species.size());
  if (!std::isfinite(dot(when_cold, when_hot))) return;
  for (int i = 0; i < count_of(ranges_); ++i) {
    const int k = i / ranges_per_species_;
    const double by_inverse = (when_cold[k] - when_hot[k]) / (1 / cold - 1 / hot);
    atom_potentials_[k] = {when_hot[k] - by_inverse / hot, by_inverse};
    ranges_[i].affinity[0] -= atom_potentials_[k].constant;
    ranges_[i].affinity[6] -= by_inverse;
  }
}

ThermoTables ThermoPlan::place(TableStore& store) const {
  return {store.add(ranges_), ranges_per_species_, has_nasa9_terms_};
}

SpeciesThermo<double> ThermoPlan::evaluate(int species, double temperature) const {
  const ThermoTables tables{{ranges_.data(), count_of(ranges_)}, ranges_per_species_, has_nasa9_terms_};
  return species_thermo(tables, species, expand_temperature(temperature));
}

}  // namespace chemlanes::detail::kinetics

#include "chemlanes/transport/plan/transport_plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "chemlanes/kinetics/plan/thermo_plan.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/transport/plan/polynomial_fit.hpp"
#include "chemlanes/transport/plan/species_transport.hpp"

namespace chemlanes::detail::transport {
namespace {

using mechanism::Model, mechanism::Species;

/// The range in which all species' thermo fits hold. Constant heat capacities may leave it open.
std::pair<double, double> common_range(const Model& model) {
  constexpr double usual_low = 300, usual_high = 3000;
  double low = 0, high = infinity;
  for (const Species& species : model.species) {
    low = std::max(low, species.thermo.temperatures.front());
    high = std::min(high, species.thermo.temperatures.back());
  }
  if (low <= 0) low = usual_low;
  if (high > 1e6) high = usual_high;
  return low < high ? std::pair(low, high) : std::pair(usual_low, usual_high);
}

/// The temperatures to which the properties are fitted. They are Cantera's, so that the fits are too.
struct Samples {
  static constexpr int count = 50;
  std::vector<double> temperatures, logarithms, arguments;

  explicit Samples(const Model& model) {
    const auto [low, high] = common_range(model);
    for (int i = 0; i < count; ++i) {
      temperatures.push_back(low + (high - low) / (count - 1) * i);
      logarithms.push_back(std::log(temperatures.back()));
      arguments.push_back(std::log2(temperatures.back()) - fit_origin);
    }
  }

  /// Fits value(i), for each sample i. Returns whether they were all positive.
  template <class Value>
  [[nodiscard]] bool fit(double (&coefficients)[fit_terms], const Value& value) const {
    std::vector<double> values(count);
    for (int i = 0; i < count; ++i) values[i] = value(i);
    std::copy_n(fit_polynomial(arguments, values, fit_terms, Errors::relative).begin(), fit_terms,
                coefficients);
    return std::all_of(values.begin(), values.end(), is_positive<double>) && is_finite(coefficients[0]);
  }
};

[[noreturn]] void refuse(const Species& species, const std::string& property) {
  fail(species.transport ? species.transport->place : species.place,
       "the transport record of " + species.name + " gives no positive " + property +
           "; check its units: K, Angstrom, Debye and Angstrom^3");
}

std::vector<SpeciesFits> fit_species(const Model& model, const Samples& samples) {
  const kinetics::ThermoPlan thermo(model);
  const std::vector<double>& t = samples.temperatures;
  std::vector<SpeciesFits> all(model.species.size());
  for (int k = 0; k < count_of(all); ++k) {
    const Species& species = model.species[k];
    const PureGas gas(species);
    all[k].weight = species.weight;
    all[k].root_weight = std::sqrt(species.weight);
    const auto viscosity = [&](int i) {
      return std::sqrt(gas.viscosity(t[i]) / std::sqrt(species.weight * t[i]));
    };
    const auto conductivity = [&](int i) {
      return gas.conductivity(t[i], thermo.evaluate(k, t[i]).capacity) / std::sqrt(t[i]);
    };
    if (!samples.fit(all[k].viscosity, viscosity)) refuse(species, "viscosity");
    if (!samples.fit(all[k].conductivity, conductivity))
      refuse(species, "conductivity, with its heat capacity");
  }
  return all;
}

/// Calls visit(first, second) for the pairs, in the order of their tables.
template <class Visit>
void for_each_pair(const std::vector<Species>& species, const Visit& visit) {
  if (species.size() == 1) visit(species[0], species[0]);
  for (std::size_t k = 0; k < species.size(); ++k) {
    for (std::size_t j = 0; j < k; ++j) visit(species[k], species[j]);
  }
}

/// The least and the greatest T* of any collision, at the samples' temperatures.
std::pair<double, double> reduced_range(const Model& model, const Samples& samples) {
  double shallowest = infinity, deepest = 0;
  const auto include = [&](const Species& first, const Species& second) {
    const double depth = Collision(first, second).well_depth;
    shallowest = std::min(shallowest, depth);
    deepest = std::max(deepest, depth);
  };
  for_each_pair(model.species, include);
  for (const Species& species : model.species) include(species, species);
  return {samples.temperatures.front() / deepest, samples.temperatures.back() / shallowest};
}

/// Fits the pairs' diffusivities, and adds the tables of thermal diffusion.
void fit_diffusion(const Model& model, const Samples& samples, std::vector<PairFits>& pairs,
                   TransportTables& tables, TableStore& store) {
  const std::pair<double, double> range = reduced_range(model, samples);
  std::map<double, int> place_of_dipole;
  std::vector<CollisionIntegrals> integrals;
  std::vector<ThermalFit> thermal_fits;
  std::vector<ThermalPair> thermal_pairs;
  for_each_pair(model.species, [&](const Species& first, const Species& second) {
    const Collision collision(first, second);
    const auto [entry, is_new] = place_of_dipole.try_emplace(collision.reduced_dipole, count_of(integrals));
    const int place = entry->second;
    if (is_new) {
      const std::vector<double> c_star = integrals.emplace_back(collision.reduced_dipole)
                                             .fit_c_star(range.first, range.second, ThermalFit::terms);
      ThermalFit& fit = thermal_fits.emplace_back();
      for (int i = 0; i < ThermalFit::terms; ++i) fit.coefficients[i] = 1.2 * c_star[i] - (i == 0 ? 1 : 0);
    }
    const double log_depth = std::log(collision.well_depth);
    const auto diffusivity = [&](int i) {
      return collision.scaled_diffusivity(integrals[place].at(samples.logarithms[i] - log_depth).diffusion);
    };
    if (!samples.fit(pairs[thermal_pairs.size()].diffusivity, diffusivity))
      refuse(first, "diffusion coefficient in " + second.name);
    thermal_pairs.push_back({log_depth, 1 / (first.weight + second.weight), place});
  });
  tables.thermal_pairs = store.add(thermal_pairs);
  tables.thermal_fits = store.add(thermal_fits);
}

}  // namespace

TransportTables plan_transport(const Model& model, const std::vector<double>& lewis_numbers,
                               TableContext& context) {
  mechanism::require_transport(model);
  const Samples samples(model);
  std::vector<SpeciesFits> species = fit_species(model, samples);
  for (std::size_t k = 0; k < lewis_numbers.size(); ++k) species[k].inverse_lewis = 1 / lewis_numbers[k];
  std::vector<PairFits> pairs;
  for_each_pair(model.species, [&](const Species& first, const Species& second) {
    pairs.push_back({{}, 1 / std::sqrt(8 * (first.weight + second.weight))});
  });

  TransportTables tables;
  tables.constant_lewis = !lewis_numbers.empty();
  if (!tables.constant_lewis) fit_diffusion(model, samples, pairs, tables, context.store);
  tables.species = context.store.add(species);
  tables.pairs = context.store.add(pairs);
  for (Offset* array : {&tables.fractions, &tables.weights, &tables.sums})
    *array = context.workspace.take(2 * tables.species.size);
  for (Offset* array : {&tables.roots, &tables.wilke, &tables.diffusion, &tables.diffusion_mole,
                        &tables.diffusion_mass, &tables.thermal_diffusion})
    *array = context.workspace.take(tables.species.size);
  return tables;
}

}  // namespace chemlanes::detail::transport

#pragma once

#include "chemlanes/batch/jobs/cell_visit.hpp"
#include "chemlanes/transport/diffusion.hpp"

namespace chemlanes::detail::batch {

/// Solver::transport().
struct TransportJob {
  static constexpr const char* name = "transport";
  static constexpr int pack_vectors = 2;

  transport::TransportTables tables;
  Strided<double> viscosity, conductivity, diffusion, diffusion_mole, diffusion_mass, thermal_diffusion;

  template <class Visit>
  void for_each_array(const Visit& visit) {
    for (auto* array :
         {&viscosity, &conductivity, &diffusion, &diffusion_mole, &diffusion_mass, &thermal_diffusion})
      visit(*array, Use::out);
  }

  template <class Lanes, class Queue>
  CHEMLANES_INLINE void run(const Lanes& lanes, const Problem& problem, const CellData& data,
                            Queue& queue) const {
    CellVisit<Lanes, Queue> cells(lanes, problem, data, queue, Unevaluated::kept);
    while (cells.take()) {
      const auto mixture = evaluate(lanes, problem.reactor, cells.arrival());
      cells.fail_unless(mixture.usable);
      cells.write(viscosity, mixture.viscosity);
      cells.write(conductivity, mixture.conductivity);
      cells.write_species(diffusion, lanes[tables.diffusion]);
      cells.write_species(diffusion_mole, lanes[tables.diffusion_mole]);
      cells.write_species(diffusion_mass, lanes[tables.diffusion_mass]);
      cells.write_species(thermal_diffusion, lanes[tables.thermal_diffusion]);
      cells.finish();
    }
  }

 private:
  template <class Real>
  struct Values {
    Real viscosity, conductivity;
    MaskOf<Real> usable;
  };

  /// Works out what the wanted outputs need, and leaves those of the species in the workspace.
  template <class Lanes, class Real>
  CHEMLANES_INLINE Values<Real> evaluate(const Lanes& lanes, const reactor::ReactorTables& reactor,
                                         const reactor::GasState<Real>& gas) const {
    // A cell that fails in thermo() fails here too.
    const reactor::Energy<Real> energy =
        reactor::mixture_energy<reactor::Also::capacity>(lanes, reactor, 0, gas.temperature);
    const transport::Mixture<Real> mixture =
        transport::load_mixture(lanes, tables, lanes[reactor.step.state], gas.total, gas.temperature);
    const bool diffuses = diffusion || diffusion_mole || diffusion_mass || thermal_diffusion;
    const bool has_soret = thermal_diffusion && !tables.constant_lewis;

    const Real mu = viscosity || has_soret ? transport::viscosity(lanes, tables, mixture) : Real(1.0);
    const Real lambda = transport::conductivity(lanes, tables, mixture);
    MaskOf<Real> usable =
        is_finite(energy.value) && energy.second > gas.total && is_positive(mu) && is_positive(lambda);
    if (diffuses && tables.constant_lewis) {
      transport::lewis_diffusion(lanes, tables, lambda / (gas_constant * gas.density * energy.second));
    } else if (diffuses) {
      const transport::DiffusionKinds kinds{static_cast<bool>(diffusion_mole),
                                            static_cast<bool>(diffusion_mass)};
      usable = transport::average_diffusion(lanes, tables, mixture, gas.pressure, kinds) && usable;
    }
    if (has_soret)
      transport::thermal_diffusion(lanes, tables, mixture, gas.pressure, lanes[reactor.initial_fractions]);
    return {mu, lambda, usable};
  }
};

}  // namespace chemlanes::detail::batch

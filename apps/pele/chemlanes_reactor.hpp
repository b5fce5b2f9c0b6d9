#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "ReactorBase.H"
#include "chemlanes_box_solver.hpp"

// PelePhysics' functions take a stream only in a build for a GPU.
#ifdef AMREX_USE_GPU
#define CHEMLANES_AND_STREAM , amrex::gpuStream_t stream
#else
#define CHEMLANES_AND_STREAM
#endif

namespace pele::physics::reactions {

/// The reactor that a case selects with `chem_integrator = ReactorChemlanes`. docs/pele.md lists its inputs.
class ReactorChemlanes : public ReactorBase::Register<ReactorChemlanes> {
 public:
  using Field = amrex::Array4<amrex::Real>;
  using ConstField = amrex::Array4<const amrex::Real>;

  static std::string identifier() { return "ReactorChemlanes"; }

  int init(int reactor_type, int ncells) override;
  void close() override;
  void print_final_stats(void* /*sundials_mem*/) override {}

  /// Advances a box where it lies, and writes each cell's steps to `cost`. Returns the mean of the steps.
  int react(const amrex::Box& box, const Field& rho_y, const Field& species_sources, const Field& temperature,
            const Field& energy, const Field& energy_source, const Field& cost,
            const amrex::Array4<int>& mask, amrex::Real& dt, amrex::Real& time CHEMLANES_AND_STREAM) override;

  /// Advances flat arrays, which are in host memory also in a build for a GPU. Returns the mean of the steps.
  int react(amrex::Real* state, amrex::Real* species_sources, amrex::Real* energy, amrex::Real* energy_source,
            amrex::Real& dt, amrex::Real& time, int ncells CHEMLANES_AND_STREAM) override;

  void flatten(const amrex::Box& box, int ncells, const ConstField& rho_y, const ConstField& species_sources,
               const ConstField& temperature, const ConstField& energy, const ConstField& energy_source,
               amrex::Real* flat_state, amrex::Real* flat_species_sources, amrex::Real* flat_energy,
               amrex::Real* flat_energy_source) override;

  void unflatten(const amrex::Box& box, int ncells, const Field& rho_y, const Field& temperature,
                 const Field& energy, const Field& energy_source, const Field& cost, amrex::Real* flat_state,
                 amrex::Real* flat_energy, long int* flat_cost, amrex::Real dt) override;

 private:
  chemlanes_report advance(const chemlanes::pele::BoxArrays& arrays, double dt, void* cuda_stream) const;
  /// Advances the cells that `mask` leaves, whose sources are already added. Returns how many of them failed.
  std::int64_t advance_split(chemlanes::pele::BoxArrays arrays, const chemlanes_array& mask, double dt,
                             void* cuda_stream);
  void report_failures(std::int64_t count, const std::string& first_cell, int status) const;

  std::optional<chemlanes::pele::BoxSolver> solver_;
  utils::FlattenOps<utils::YCOrder> flatten_ops_;
  int reactor_type_ = 0;
  bool stop_on_failure_ = true;
  std::atomic<std::int64_t> split_cells_{0};
};

}  // namespace pele::physics::reactions

#pragma once

#include "chemlanes/compiled/arithmetic.hpp"
#include "chemlanes/compiled/thread_lanes.hpp"
#include "chemlanes/lanes/batched_loops.hpp"
#include "chemlanes/reactor/energy.hpp"

// What generated code is compiled with. That code is a struct Code, which has:
//   Matrix, shape()              the type of the matrix's numbers, and a CodeShape;
//   add_rates(memory, gas)       adds the trial state's production, over the density, to the right-hand side,
//                                and returns the energy;
//   add_rates_and_losses(memory, gas)   also writes each species' loss;
//   prepare(memory, gas, shift)  keeps what the Jacobian is formed from, and returns the heat capacity;
//   factor(memory)               forms and factors shift M - J, and returns its Pivots;
//   solve(memory)                overwrites the right-hand side with the solution;
//   multiply_moments(), multiply_atoms()  the products with the matrices of ElementTables.
namespace chemlanes::detail::compiled {

template <class Matrix>
struct Pivots {
  Matrix sign;      ///< The determinant's; 0 if a pivot is too small.
  Matrix rounding;  ///< Their rounding errors, as shares of themselves, added up.

  CHEMLANES_INLINE void join(const Pivots& more) {
    sign *= more.sign;
    rounding += more.rounding;
  }
};

/// A cell's memory, as generated code sees it.
template <class Lanes>
struct CodeMemory {
  using Code = typename Lanes::Code;
  using Matrix = typename Code::Matrix;
  using Group = FactorGroup<Matrix>;

  static constexpr CellLayout layout = Lanes::layout;
  static constexpr bool in_registers = layout.shape.in_registers;

  struct Registers {
    Matrix kept[in_registers ? layout.shape.kept_values : 1];
    Group factors[in_registers ? layout.shape.factor_groups : 1];
  };

  Lanes lanes;
  double* right_side;
  Registers* registers;
  const kinetics::ThermoRange* thermo_ranges;
  const double* common_multipliers;
  bool has_own_multipliers;

  // These are interleaved by the size of their own type.
  Matrix* kept_values = nullptr;
  Group *factors = nullptr, *shared_factors = nullptr;

  /// Works out the addresses at the start of a function, and tells the compiler which memory each is in.
  [[nodiscard]] CHEMLANES_INLINE CodeMemory located() const {
    return {{{}, in_shared_memory(lanes.shared_end), in_global_memory(lanes.global)},
            layout.has_draft ? nullptr : in_shared_memory(right_side),
            registers,
            layout.shape.shares_thermo ? in_shared_memory(thermo_ranges) : in_global_memory(thermo_ranges),
            common_multipliers,
            has_own_multipliers,
            in_global_memory(interleaved<Matrix, layout.kept.value>()),
            in_global_memory(interleaved<Group, layout.factors.value>()),
            layout.shared_groups > 0 ? in_shared_memory(interleaved<Group, layout.shared_factors.value>())
                                     : nullptr};
  }

  [[nodiscard]] CHEMLANES_INLINE double& right(int i) const {
    return layout.has_draft ? at<layout.right.value>(i) : right_side[i * interleaved_cells];
  }
  /// The losses are where integrator::diagonal_of() has them.
  [[nodiscard]] CHEMLANES_INLINE double& loss(int k) const {
    return at<layout.stages.value>(layout.shape.species + 2 + k);
  }
  [[nodiscard]] CHEMLANES_INLINE double trial(int i) const { return read_again(at<layout.trial.value>(i)); }

  /// Leaves the species' equilibrium factors in place of the right-hand side, and returns the energy.
  [[nodiscard]] CHEMLANES_INLINE double evaluate_species(const kinetics::Gas<double>& gas) const {
    struct Values {
      double factor, energy;
    };
    const auto evaluate = [&](int k) CHEMLANES_BODY {
      const kinetics::SpeciesThermo<double> thermo = thermo_of(k, gas);
      // Short of an extreme temperature, the factors that the rates read are in range.
      return Values{
          bounded_exponential2(thermo.affinity),
          at<layout.trial.value>(k) * mul_sub(work, gas.temperature.value, thermo.continuous_enthalpy)};
    };
    double energy = 0;
    for_each_loaded(lanes, layout.shape.species, loads_of_species, evaluate,
                    [&](int k, const Values& values) CHEMLANES_BODY {
                      right(k) = values.factor;
                      energy = Lanes::add(energy, values.energy);
                    });
    return energy;
  }
  [[nodiscard]] CHEMLANES_INLINE double equilibrium_factor(int k) const { return read_again(right(k)); }

  /// Leaves four values of each species in place of the trial state and the right-hand side, and returns the
  /// heat capacity.
  [[nodiscard]] CHEMLANES_INLINE double keep_species(const kinetics::Gas<double>& gas) const {
    return lanes.sum(layout.shape.species, [&](int k) CHEMLANES_BODY {
      const kinetics::SpeciesThermo<double> thermo = thermo_of(k, gas);
      const double amount = at<layout.trial.value>(k);
      const double values[] = {gas.density * amount, thermo.affinity,
                               kinetics::affinity_slope(thermo, gas.temperature), thermo.continuous_enthalpy};
      CHEMLANES_UNROLL
      for (int i = 0; i < 4; i += per_double) slot_of_species(i / per_double, k) = pack(values + i);
      return amount * (thermo.capacity - work);
    });
  }
  [[nodiscard]] CHEMLANES_INLINE Matrix kept_of_species(int i, int k) const {
    const double& place = slot_of_species(i / per_double, k);
    const double slot = in_registers ? place : read_again(place);
    if constexpr (per_double == 1) return slot;
    return float_from_bits(static_cast<std::uint32_t>(to_bits(slot) >> (i % 2 * 32)));
  }

  /// The multiplier of one direction of a channel, which is this reaction.
  [[nodiscard]] CHEMLANES_INLINE double multiplier(int direction, int reaction) const {
    const double own = has_own_multipliers ? at<layout.multipliers.value>(direction) : 1;
    return own * *in_global_memory(common_multipliers + reaction);
  }

  CHEMLANES_INLINE void keep(int i, double value) const { kept(i) = static_cast<Matrix>(value); }
  [[nodiscard]] CHEMLANES_INLINE Matrix& kept(int i) const {
    return in_registers ? registers->kept[i] : kept_values[i * interleaved_cells];
  }

  // The factors in global memory have left the caches by their next use, and should not push the stages out.
  CHEMLANES_INLINE void store_factors(int group, const Group& entries) const {
    if (is_on_chip(group)) {
      place_of(group) = entries;
    } else {
      store_streaming(place_of(group), entries);
    }
  }
  [[nodiscard]] CHEMLANES_INLINE Group load_factors(int group) const {
    return is_on_chip(group) ? place_of(group) : load_streaming(place_of(group));
  }

 private:
  static constexpr int per_double = sizeof(double) / sizeof(Matrix);
  /// It makes batches of five species, whose chains of operations hide each other's latency.
  static constexpr int loads_of_species = Lanes::loads_in_flight / 5;
  static constexpr double work = layout.shape.holds_enthalpy ? 0 : 1;  ///< See flow_work().

  [[nodiscard]] CHEMLANES_INLINE kinetics::SpeciesThermo<double> thermo_of(
      int k, const kinetics::Gas<double>& gas) const {
    constexpr CodeShape shape = Code::shape();
    return kinetics::species_thermo({{thermo_ranges}, shape.thermo_ranges, shape.has_nasa9_terms}, k,
                                    gas.temperature);
  }

  /// The compiler would otherwise keep the value of an earlier read in a register, or spill it.
  template <class T>
  static CHEMLANES_INLINE T read_again(const T& value) {
    return static_cast<const volatile T&>(value);
  }

  /// One double, or two floats in its bits.
  static CHEMLANES_INLINE double pack(const double* values) {
    if constexpr (per_double == 1) return values[0];
    return from_words(float_to_bits(static_cast<float>(values[1])),
                      float_to_bits(static_cast<float>(values[0])));
  }

  template <int Start>
  [[nodiscard]] CHEMLANES_INLINE double& at(int i) const {
    return (Start < 0 ? lanes.shared_end : lanes.global)[(Start + i) * interleaved_cells];
  }

  static CHEMLANES_INLINE bool is_on_chip(int group) { return in_registers || group < layout.shared_groups; }

  [[nodiscard]] CHEMLANES_INLINE Group& place_of(int group) const {
    if constexpr (in_registers) return registers->factors[group];
    return group < layout.shared_groups ? shared_factors[group * interleaved_cells]
                                        : factors[(group - layout.shared_groups) * interleaved_cells];
  }

  template <class T, int Start>
  [[nodiscard]] CHEMLANES_INLINE T* interleaved() const {
    double* const start = &at<Start>(0);
#ifdef CHEMLANES_ON_CUDA
    const int lane = threadIdx.x % interleaved_cells;
    T* first = reinterpret_cast<T*>(start - lane) + lane;
    asm("" : "+l"(first));  // Or each element's address would be worked out from the lane again.
    return first;
#else
    return reinterpret_cast<T*>(start);
#endif
  }

  [[nodiscard]] CHEMLANES_INLINE double& slot_of_species(int slot, int k) const {
    return slot == 0   ? at<layout.trial.value>(k)
           : slot == 1 ? right(k)
                       : at<layout.spare.value>(2 * k + slot - 2);
  }
};

/// The Kernels policy that runs generated code. See TableKernels for the contract.
template <class Lanes>
class GeneratedKernels {
  using Code = typename Lanes::Code;
  using Memory = CodeMemory<Lanes>;
  using Vector = typename Lanes::Vector;

 public:
  /// A cell that these kernels cannot vouch for is done again on the tables.
  static constexpr bool hands_over = true;

  CHEMLANES_INLINE GeneratedKernels(const Lanes& lanes, const reactor::ReactorTables& tables)
      : lanes_(lanes), tables_(tables) {}

  /// The state must be the trial state, and the sum a draft.
  /// The energy is NaN at an extreme temperature, where the generated rates do not hold.
  CHEMLANES_INLINE double add_rates(Vector /*trial*/, const kinetics::Gas<double>& gas, Vector sum) const {
    return unless_extreme(gas, Code::add_rates(memory(sum, gas.multiplied), gas));
  }
  CHEMLANES_INLINE double add_rates_and_losses(Vector /*trial*/, const kinetics::Gas<double>& gas, Vector sum,
                                               Vector /*diagonal*/) const {
    return unless_extreme(gas, Code::add_rates_and_losses(memory(sum, gas.multiplied), gas));
  }

  /// Leaves the rates and the energy to the first stage; see defers_slope.
  CHEMLANES_INLINE reactor::Energy<double> linearise(Vector state, const kinetics::Gas<double>& gas,
                                                     double shift, Vector /*sum*/) {
    multiplied_ = gas.multiplied;
    lanes_.copy(state, lanes_[tables_.step.trial]);
    return {not_a_number, Code::prepare(memory(lanes_.right(), multiplied_), gas, shift)};
  }

  CHEMLANES_INLINE bool factor(double /*shift*/) {
    const auto pivots = Code::factor(memory(lanes_.right(), multiplied_));
    is_precise_ = pivots.rounding < most_rounding;
    return is_precise_ && pivots.sign > 0;
  }

  /// Whether the last factors had digits enough. A step far longer than the fastest reaction leaves the slow
  /// modes to the last digits of the matrix, and would damp them with a small error estimate.
  [[nodiscard]] CHEMLANES_INLINE bool is_precise() const { return is_precise_; }

  /// x must be a draft.
  CHEMLANES_INLINE void solve(Vector x, Digits /*needed*/) const { Code::solve(memory(x, false)); }

 private:
  static constexpr float most_rounding = 0.02F;

  [[nodiscard]] CHEMLANES_INLINE double unless_extreme(const kinetics::Gas<double>& gas,
                                                       double energy) const {
    return tables_.kinetics.is_extreme(gas.temperature.value) ? not_a_number : energy;
  }

  [[nodiscard]] CHEMLANES_INLINE Memory memory(Vector right, bool multiplied) const {
    return {lanes_,
            right.first,
            Memory::in_registers ? &registers_ : nullptr,
            tables_.kinetics.thermo.ranges.data,
            tables_.kinetics.common_multipliers.data,
            multiplied};
  }

  const Lanes& lanes_;
  const reactor::ReactorTables& tables_;
  mutable typename Memory::Registers registers_;
  bool multiplied_ = false, is_precise_ = true;
};

}  // namespace chemlanes::detail::compiled

#pragma once

#include "chemlanes/integrator/error_estimate.hpp"
#include "chemlanes/lanes/workspace.hpp"

namespace chemlanes::detail::integrator {

/// An absent amount is zero and is not being made. A growing mode among such amounts has no seed, and must
/// not hold the step down. Pinning them takes that mode out of the matrix.
template <class Real>
CHEMLANES_INLINE MaskOf<Real> is_absent(const Real& amount, const Real& slope) {
  return amount == 0.0 && slope == 0.0;
}

/// Whether the first stage evaluates its own f, which linearise() then leaves out. Lanes for which the size
/// of the code counts do that, since they then have one copy of the rates.
template <class Lanes>
inline constexpr bool defers_slope = false;

/// Whether stage s takes the f at the start from the workspace.
template <class Lanes>
CHEMLANES_INLINE bool reuses_slope(const Tableau& method, int s) {
  return s < method.stages_at_start && !(defers_slope<Lanes> && s == 0);
}

/// Sets the argument of stage s, and drafts the part of its right-hand side that does not come from a new f.
/// The last general stage also leaves, in the place of each later one, its sum over the stages so far. Those
/// are then not needed again, which keeps all of a small mechanism's vectors in a GPU's shared memory.
template <class Lanes>
CHEMLANES_PHASE void combine_stages(const Lanes& lanes, const StepLayout& layout, const Tableau& method,
                                    int s, const typename Lanes::Real& h) {
  using Real = typename Lanes::Real;
  const int unknowns = layout.unknowns, amounts = layout.amounts;
  const auto state = lanes[layout.state], trial = lanes[layout.trial];
  const auto slope = lanes[layout.slope], stages = lanes[layout.stages];
  const auto sum = lanes.draft(layout.stage(lanes, s));
  const bool at_start = reuses_slope<Lanes>(method, s);
  const Real inverse_h = reciprocal(h);
  constexpr int most = StepLayout::stored_stages;
  struct Operands {
    Loaded<Lanes> state, slope, k[most];
  };
  const auto load = [&](int i) CHEMLANES_BODY {
    Operands loaded;
    loaded.state = state[i];
    if (at_start) loaded.slope = slope[i];
    CHEMLANES_UNROLL
    for (int j = 0; j < most; ++j) {
      if (j < s) loaded.k[j] = Loaded<Lanes>::streaming(stages[j * unknowns + i]);
    }
    if constexpr (Lanes::parallel) issue_loads();
    return loaded;
  };
  for_each_loaded(lanes, unknowns, s + 2, load, [&](int i, const Operands& loaded) CHEMLANES_BODY {
    Real argument = *loaded.state, memory = 0.0;
    CHEMLANES_UNROLL
    for (int j = 0; j < most; ++j) {
      if (j >= s) continue;
      argument = mul_add(method.a[s][j], *loaded.k[j], argument);
      memory = mul_add(method.c[s][j], *loaded.k[j], memory);
    }
    Real right = i < amounts ? memory * inverse_h : Real(0.0);
    if (at_start) right = right + *loaded.slope;
    if (s == most) {
      Real later[Tableau::max_stages - Tableau::general_stages];
      CHEMLANES_UNROLL
      for (int r = Tableau::general_stages; r < Tableau::max_stages; ++r) {
        Real& total = later[r - Tableau::general_stages] = 0.0;
        CHEMLANES_UNROLL
        for (int j = 0; j < most; ++j) total = mul_add(method.c[r][j], *loaded.k[j], total);
      }
      CHEMLANES_UNROLL
      for (int r = Tableau::general_stages; r < Tableau::max_stages; ++r)
        layout.stage(lanes, r)[i] = later[r - Tableau::general_stages];
    }
    trial[i] = argument;
    sum[i] = right;
  });
  lanes.sync();
}

/// The same for a stage after the general ones.
template <class Lanes>
CHEMLANES_PHASE void continue_stages(const Lanes& lanes, const StepLayout& layout, const Tableau& method,
                                     int s, const typename Lanes::Real& h) {
  using Real = typename Lanes::Real;
  const auto trial = lanes[layout.trial], stage = layout.stage(lanes, s), sum = lanes.draft(stage);
  const auto last = lanes.draft(layout.stage(lanes, s - 1)), before = layout.stage(lanes, s - 2);
  const bool has_before = s > Tableau::general_stages;
  const Real inverse_h = reciprocal(h);
  struct Operands {
    Loaded<Lanes> memory, before, last;
  };
  const auto load = [&](int i) CHEMLANES_BODY {
    return Operands{stage[i], has_before ? Loaded<Lanes>(before[i]) : Loaded<Lanes>(), last[i]};
  };
  for_each_loaded(lanes, layout.unknowns, 3, load, [&](int i, const Operands& loaded) CHEMLANES_BODY {
    Real memory = *loaded.memory;
    if (has_before) memory = mul_add(method.c[s][s - 2], *loaded.before, memory);
    memory = mul_add(method.c[s][s - 1], *loaded.last, memory);
    trial[i] = trial[i] + *loaded.last;
    sum[i] = i < layout.amounts ? memory * inverse_h : Real(0.0);
  });
  lanes.sync();
}

/// Tries a step from the workspace's state, and leaves the result as its trial state. A System has:
///   linearise(step, y, shift, f)  writes f(t, y), factors shift M - J, and says whether it is resolved;
///   add_slope(t, y, sum)          adds f(t, y) to sum;
///   solve(x, digits)              solves with those factors, in place; in floats if it may use fewer digits;
///   add_time_slope(w, sum)        adds w df/dt, where it was linearised, to sum.
template <class Lanes, class System>
CHEMLANES_INLINE Attempt<typename Lanes::Real> attempt_step(const Lanes& lanes, System& system,
                                                            const StepLayout& layout, const Tableau& method,
                                                            const Step<typename Lanes::Real>& step) {
  const auto t = step.time, h = step.size, shift = 1.0 / (method.gamma * h);
  typename Lanes::Mask resolved(true);
  lanes.where(step.wanted, [&]() CHEMLANES_BODY {
    resolved = system.linearise(step, lanes[layout.state], shift, lanes[layout.slope]);
  });
  // One loop has all the solves, so that a GPU kernel has one copy of their code.
  const int solves = method.stages + (lanes.any(step.continues) ? damping_rounds : 0);
  CHEMLANES_KEEP_LOOP
  for (int s = 0; s < solves; ++s) {
    lanes.where(s < method.stages ? step.wanted : step.continues, [&]() CHEMLANES_BODY {
      const auto stage = layout.stage(lanes, s < method.stages ? s : 0);
      const auto draft = lanes.draft(stage);
      if (s < method.stages) {
        if (s < Tableau::general_stages) {
          lanes.template dispatch<Tableau::general_stages>(
              s, [&](int number) CHEMLANES_BODY { combine_stages(lanes, layout, method, number, h); });
        } else {
          continue_stages(lanes, layout, method, s, h);
        }
        if (!reuses_slope<Lanes>(method, s))
          system.add_slope(t + method.node[s] * h, lanes[layout.trial], draft);
        if constexpr (defers_slope<Lanes>) {
          if (s == 0) lanes.copy(draft, lanes[layout.slope]);
        }
        system.add_time_slope(method.time_weight[s] * h, draft);
      } else {
        prepare_damping(lanes, layout, method, s - method.stages, shift);
      }
      system.solve(draft, s < method.stages && method.magnifies[s] ? Digits::all : Digits::fewer);
      if (s < method.stages) lanes.commit(stage);
    });
  }
  Attempt<typename Lanes::Real> attempt{0.0, resolved};
  lanes.where(step.wanted,
              [&]() CHEMLANES_BODY { attempt.error = finish_trial(lanes, layout, method, step); });
  if (lanes.any(!resolved && attempt.error == 0.0)) {
    // Where nothing reacts at all, no mode has a seed.
    const auto slope = lanes[layout.slope];
    const auto motion = lanes.sum(layout.amounts, [&](int i) CHEMLANES_BODY { return abs(slope[i]); });
    attempt.resolved = resolved || (attempt.error == 0.0 && motion == 0.0);
  }
  if (lanes.any(step.pins)) {
    // An amount that a later stage made was not absent after all.
    const auto made = lanes.sum(layout.amounts, [&](int i) CHEMLANES_BODY {
      return select(is_absent(lanes[layout.state][i], lanes[layout.slope][i]), abs(lanes[layout.trial][i]),
                    0.0);
    });
    attempt.resolved = attempt.resolved && (!step.pins || made == 0.0);
  }
  return attempt;
}

/// Makes the trial state the state. An amount a little below zero becomes zero, since a growing mode would
/// otherwise drive it further down.
template <class Lanes>
CHEMLANES_PHASE void accept_step(const Lanes& lanes, const StepLayout& layout,
                                 const typename Lanes::Mask& accepted) {
  const auto state = lanes[layout.state], trial = lanes[layout.trial];
  lanes.where(accepted, [&]() CHEMLANES_BODY {
    lanes.for_each(layout.unknowns, [&](int i) CHEMLANES_BODY {
      const auto value = i < layout.amounts ? select(trial[i] > 0.0, trial[i], 0.0) : trial[i];
      state[i] = select(accepted, value, state[i]);
    });
  });
  lanes.sync();
}

/// Follows a rejected step. An amount of low order that rises from nothing would take a few steps for each
/// power of ten. Its trial value is a step of Newton's method from below, so it jumps there, as long as that
/// is far within atol and it would get there within rtol of the interval.
template <class Lanes>
CHEMLANES_PHASE void lift_traces(const Lanes& lanes, const StepLayout& layout,
                                 const typename Lanes::Mask& rejected, const typename Lanes::Real& interval) {
  const auto state = lanes[layout.state], trial = lanes[layout.trial], slope = lanes[layout.slope];
  lanes.for_each(layout.amounts, [&](int i) CHEMLANES_BODY {
    if (!layout.tolerances[i].has_low_order) return;
    const auto lifted =
        min(abs(trial[i]), min(0.01 * layout.tolerances[i].atol, layout.rtol * interval * slope[i]));
    state[i] = select(rejected && lifted > 4.0 * state[i], lifted, state[i]);
  });
  lanes.sync();
}

}  // namespace chemlanes::detail::integrator

#include "chemlanes/analysis/detail/sensitivity.hpp"

#include <algorithm>
#include <cmath>

namespace chemlanes::detail {

Ranking rank_reactions(const LegSolver& legs, const Snapshot& start, Criterion criterion, double delay,
                       const std::function<void(int)>& progress) {
  constexpr double factor = 1.01;
  IgnitionSearch search{criterion};
  search.until = 2 * delay;
  search.perturbed = true;
  const int reactions = legs.solver.mechanism().reaction_count();
  const int per_batch = ignition_batch_size(legs.solver.mechanism(), search) / 2;

  Ranking ranking;
  for (int first = 0; first < reactions; first += per_batch) {
    const int last = std::min(first + per_batch, reactions);
    std::vector<Mixture> mixtures;
    for (int reaction = first; reaction < last; ++reaction) {
      mixtures.push_back({start, reaction, factor});
      mixtures.push_back({start, reaction, 1 / factor});
    }
    const std::vector<Ignition> found = find_ignitions(legs, mixtures, search);
    for (std::size_t pair = 0; pair < found.size(); pair += 2) {
      const Ignition &faster = found[pair], &slower = found[pair + 1];
      Sensitivity sensitivity{mixtures[pair].reaction, std::nullopt};
      if (faster.delay > 0.0 && slower.delay > 0.0)
        sensitivity.value = std::log(*faster.delay / *slower.delay) / (2 * std::log(factor));
      ranking.reactions.push_back(sensitivity);
      ranking.steps += faster.steps + slower.steps;
    }
    progress(last);
  }
  const auto weight = [](const Sensitivity& item) { return item.value ? std::abs(*item.value) : -1; };
  std::stable_sort(
      ranking.reactions.begin(), ranking.reactions.end(),
      [&](const Sensitivity& left, const Sensitivity& right) { return weight(left) > weight(right); });
  return ranking;
}

}  // namespace chemlanes::detail

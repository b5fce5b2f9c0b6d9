#pragma once

#include <optional>

#include "chemlanes/fields/detail/pending_file.hpp"
#include "chemlanes/runs/detail/ignition_run.hpp"

namespace chemlanes::detail {

/// The files of `ignition`, written as the mixtures end. Nothing appears at their paths until commit().
class IgnitionTables {
 public:
  IgnitionTables(const IgnitionFiles& files, const Mechanism& mechanism);

  void add_delay(std::int64_t mixture, const GridPoint& conditions, const Ignition& ignition) const;
  void add_ranking(const GridPoint& conditions, const Ranking& ranking) const;
  void add_plot(const std::string& document) const { plot_->append(document); }
  void commit();

 private:
  Mechanism mechanism_;
  PendingFile delays_;
  std::optional<PendingFile> plot_, history_, sensitivities_;
};

}  // namespace chemlanes::detail

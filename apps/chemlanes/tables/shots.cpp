#include "tables/shots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "chemlanes/analysis/plot/plot_axis.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"
#include "options/mixture_options.hpp"
#include "tables/table.hpp"

namespace chemlanes::cli {
namespace {

using analysis::Shot;
using Column = Table::Column;

/// The columns of a table of shots, and what the options give in place of those that it lacks.
class ShotReader {
 public:
  ShotReader(const Arguments& arguments, const Mechanism& mechanism, Summary& summary)
      : arguments_(arguments),
        mechanism_(mechanism),
        summary_(summary),
        table_(arguments.text("states"), {temperature_kind_, pressure_kind_, phi_kind_, delay_kind_}),
        temperature_(table_.require(temperature_kind_)),
        pressure_(arguments.has("pressure") ? table_.find(pressure_kind_) : table_.require(pressure_kind_)),
        phi_(table_.find(phi_kind_)),
        delay_(table_.find(delay_kind_)) {
    for (const auto& column : {std::optional(temperature_), pressure_, phi_, delay_}) {
      if (column) numeric_.push_back(*column);
    }
    for (std::size_t index = 0; index < table_.headings().size(); ++index) find_species(index);
    table_.learn_decimal_mark(numeric_);
    take_options();
    for (const ColumnKind& kind : {temperature_kind_, pressure_kind_, delay_kind_}) warn_of_rival(kind);
  }

  analysis::ShotTable read() {
    analysis::ShotTable shots;
    for (std::size_t row = 0; row < table_.row_count(); ++row) shots.shots.push_back(read_shot(row));
    for (std::size_t index = 0; index < table_.headings().size(); ++index) {
      std::vector<std::string> texts = carried_texts(index);
      if (std::all_of(texts.begin(), texts.end(), [](const std::string& text) { return text.empty(); }))
        continue;
      shots.carried_headings.push_back(unused_heading(texts.front(), index));
      for (std::size_t row = 0; row < table_.row_count(); ++row)
        shots.shots[row].carried.push_back(std::move(texts[row + 1]));
    }
    return shots;
  }

 private:
  /// A name may end in brackets, as CH2(S) does, so the longest that the heading begins with is the species.
  void find_species(std::size_t index) {
    const std::string& heading = table_.headings()[index];
    const std::string prefix = lower_case(heading.substr(0, 2));
    if (prefix == "y_" && mechanism_.species_index(heading.substr(2)) >= 0)
      throw InputError(table_.heading_place(index) + ": mixtures are by mole; give X_" + heading.substr(2));
    if (prefix != "x_" && prefix != "x ") return;
    std::size_t end = heading.size();
    const auto name = [&] { return heading.substr(2, end - 2); };
    while (end > 2 && (!may_be_units(heading.substr(end)) || mechanism_.species_index(name()) < 0)) --end;
    if (end == 2 && prefix == "x ") return;
    if (end == 2) end = std::min(heading.find(' '), heading.size());
    const int species = analysis::require_species(mechanism_, name(), table_.heading_place(index));
    numeric_.push_back(table_.column(index, end, Measure::none));
    if (!species_.emplace(species, numeric_.back()).second)
      throw InputError(table_.heading_place(index) + ": another column has that species; keep one");
  }

  void take_options() {
    const auto refuse_if = [&](bool has_column, const std::string& name, const std::string& columns) {
      if (has_column && arguments_.has(name)) {
        throw InputError(fmt::format("{}: {} gives that in {}; leave one out", arguments_.place(name),
                                     table_.path(), columns));
      }
    };
    refuse_if(true, "temperature", "a column");
    refuse_if(pressure_.has_value(), "pressure", "a column");
    refuse_if(phi_.has_value(), "phi", "a column");
    for (const char* name : {"composition", "phi"}) refuse_if(!species_.empty(), name, "its columns X_");
    for (const char* name : {"fuel", "oxidizer"})
      refuse_if(!species_.empty() && !phi_, name, "its columns X_");
    if (species_.empty() && !arguments_.has("fuel") && !arguments_.has("composition")) {
      throw InputError(
          table_.path() +
          ": the mixture is missing; give --fuel or --composition, or columns such as X_H2 and X_O2");
    }
    if (arguments_.has("fuel") || arguments_.has("composition"))
      source_ = read_mixture_source(arguments_, mechanism_);
    common_pressure_ = one_value("pressure", Measure::pressure, "1atm");
    common_phi_ = one_value("phi", Measure::none, "1");
    if (arguments_.has("fuel") && !arguments_.has("phi") && !phi_) {
      summary_.warn(table_.path() +
                    ": no column is headed phi, or X_ and a species, so every shot has phi 1; "
                    "rename the column, or give --phi");
    }
  }

  /// A table may have the states before and behind the shock, as `temperature` and `T5`.
  void warn_of_rival(const ColumnKind& kind) {
    const std::vector<std::size_t> rivals = table_.passed_over(kind);
    if (rivals.empty()) return;
    summary_.warn(fmt::format("{}: is not read, since column '{}' gives the {}; rename the one not meant",
                              table_.heading_place(rivals.front()),
                              table_.headings()[table_.require(kind).index], kind.names.front()));
  }

  double one_value(const std::string& name, Measure measure, const std::string& fallback) {
    const units::Sweep sweep = read_sweep(arguments_, name, measure, fallback, summary_);
    if (sweep.values.size() > 1) arguments_.refuse(name, "has several values; with --states, give one");
    return sweep.values.front();
  }

  /// A bare number is SI, but one below `least` was surely meant in other units.
  [[nodiscard]] double read_state(std::size_t row, const Column& column, double least,
                                  const char* example) const {
    const double value = table_.required_number(row, column, Bound::above_zero);
    if (value < least && table_.is_bare(row, column))
      table_.refuse(row, column,
                    fmt::format("is unlikely in SI units; put the unit in the heading, as in '{}'", example));
    return value;
  }

  Shot read_shot(std::size_t row) {
    Shot shot;
    shot.conditions.temperature =
        read_state(row, temperature_, units::lowest_likely_temperature, "temperature (K)");
    shot.conditions.pressure =
        pressure_ ? read_state(row, *pressure_, units::lowest_likely_pressure, "pressure (bar)")
                  : common_pressure_;
    read_mixture(row, shot);
    if (!delay_) return shot;
    constexpr double longest_likely_delay = 10;
    shot.measured_delay = table_.number(row, *delay_, Bound::above_zero);
    if (shot.measured_delay > longest_likely_delay && table_.is_bare(row, *delay_) &&
        !std::exchange(warned_of_delay_, true))
      summary_.warn(table_.place(row, *delay_) +
                    ": is read in seconds; name another unit as in 'measured_delay (us)'");
    return shot;
  }

  /// Beside a composition, phi is only a label.
  void read_mixture(std::size_t row, Shot& shot) {
    std::vector<double> moles(mechanism_.species_count());
    for (const auto& [species, column] : species_)
      moles[species] = table_.number(row, column, Bound::at_least_zero).value_or(0);
    const double total = std::accumulate(moles.begin(), moles.end(), 0.0);
    if (!std::isfinite(total) || (total == 0 && !source_))
      throw InputError(table_.place(row) +
                       ": the columns X_ need a finite sum above 0; or give phi, and --fuel");
    const analysis::Premixer* premixer = total == 0 ? std::get_if<analysis::Premixer>(&*source_) : nullptr;
    if (premixer != nullptr) {
      const double phi = phi_ ? table_.required_number(row, *phi_, Bound::at_least_zero) : common_phi_;
      shot.conditions.phi = phi;
      shot.mass_fractions = premixer->mass_fractions(phi);
      shot.mixture = analysis::describe_phi(phi);
      return;
    }
    const analysis::Composition composition =
        total > 0 ? analysis::Composition(mechanism_, moles) : std::get<analysis::Composition>(*source_);
    const std::optional<double> label = phi_ ? table_.number(row, *phi_, Bound::at_least_zero) : std::nullopt;
    shot.conditions.phi = label ? label : composition.phi;
    shot.mass_fractions = composition.mass_fractions;
    shot.mixture = analysis::describe_phi(shot.conditions.phi);
    if (label && composition.phi) check_label(row, *label, *composition.phi);
    if (total == 0) return;
    const auto most = std::max_element(moles.begin(), moles.end());
    shot.mixture += fmt::format(", {:.4g} % {}", 100 * *most / total, names_[most - moles.begin()]);
    check_sum(row, total);
  }

  void check_label(std::size_t row, double label, double phi) {
    if (std::abs(label - phi) <= 0.1 * phi || std::exchange(warned_of_label_, true)) return;
    summary_.warn(fmt::format("{}: is only a label, and the composition that is used has phi {:.3g}",
                              table_.place(row, *phi_), phi));
  }

  /// Bare numbers may be fractions, percentages or moles. Beside one with a unit they can only be fractions.
  void check_sum(std::size_t row, double total) {
    bool has_unit = false;
    const Column* above_one = nullptr;
    for (const auto& [species, column] : species_) {
      const double value = table_.number(row, column, Bound::at_least_zero).value_or(0);
      const bool is_bare = table_.is_bare(row, column);
      has_unit |= value > 0 && !is_bare;
      if (value > 1 && is_bare) above_one = &column;
    }
    if (has_unit && above_one != nullptr)
      table_.refuse(row, *above_one, "is a fraction above 1; give it a unit such as %, as others have");
    const auto is_near = [total](double whole) { return std::abs(total / whole - 1) < 0.01; };
    if (!is_near(1) && !is_near(100) && !std::exchange(warned_of_sum_, true)) {
      summary_.warn(
          fmt::format("{}: the columns X_ sum to {:g}, and are scaled to 1; is the bath gas among them?",
                      table_.place(row), total));
    }
  }

  /// The heading and the fields. They are all empty for a column that the result has anyway.
  [[nodiscard]] std::vector<std::string> carried_texts(std::size_t index) const {
    const auto is_it = [index](const Column& column) { return column.index == index; };
    const auto column = std::find_if(numeric_.begin(), numeric_.end(), is_it);
    if (column == numeric_.end()) return table_.texts(index);
    std::vector<std::string> texts;
    if (delay_ && is_it(*delay_)) texts = {delay_kind_.names.front()};
    for (const auto& [species, its] : species_) {
      if (is_it(its)) texts = {"X_" + names_[species]};
    }
    for (std::size_t row = 0; row < table_.row_count() && !texts.empty(); ++row) {
      const std::optional<double> value = table_.number(row, *column, Bound::at_least_zero);
      texts.push_back(value ? fmt::format("{:.15g}", *value) : "");
    }
    return texts;
  }

  /// Readers of CSV find a column by its name, so none may have the name of another.
  std::string unused_heading(std::string heading, std::size_t index) {
    if (heading.empty()) heading = fmt::format("column_{}", index + 1);
    while (!used_headings_.insert(heading).second) heading.insert(0, "input_");
    return heading;
  }

  const ColumnKind temperature_kind_{{"temperature", "t5", "t", "temp"}, Measure::temperature};
  const ColumnKind pressure_kind_{{"pressure", "p5", "p"}, Measure::pressure};
  const ColumnKind phi_kind_{{"phi", "equivalence_ratio", "φ", "ϕ", "Φ"}, Measure::none};
  const ColumnKind delay_kind_{{"measured_delay", "ignition_delay", "ignition_delay_time", "idt"},
                               Measure::time};

  const Arguments& arguments_;
  const Mechanism& mechanism_;
  const std::vector<std::string> names_ = mechanism_.species_names();
  Summary& summary_;
  Table table_;
  Column temperature_;
  std::optional<Column> pressure_, phi_, delay_;
  std::map<int, Column> species_;
  std::vector<Column> numeric_;  ///< All the columns above.

  std::optional<analysis::MixtureSource> source_;
  double common_pressure_ = 0, common_phi_ = 0;
  std::set<std::string> used_headings_{"temperature", "pressure", "phi", "delay", "status"};
  bool warned_of_sum_ = false, warned_of_delay_ = false, warned_of_label_ = false;
};

}  // namespace

analysis::ShotTable read_shots(const Arguments& arguments, const Mechanism& mechanism, Summary& summary) {
  return ShotReader(arguments, mechanism, summary).read();
}

}  // namespace chemlanes::cli

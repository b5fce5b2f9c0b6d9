#include "chemlanes/runs/replay/recorded_cell.hpp"

#include <cmath>
#include <type_traits>

#include "chemlanes/batch/arguments/members.hpp"
#include "chemlanes/batch/arguments/names.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/fields/reading/field_reader.hpp"
#include "chemlanes/runs/results/results.hpp"
#include "chemlanes/runs/stream/chunk.hpp"

namespace chemlanes::detail::runs {

using namespace fields;

namespace {

/// The failures in a result's diagnostics are a field whose options are the result's.
hdf5::Group holder_of_options(const hdf5::Group& group) {
  return group.path() == "/diagnostics/failures" ? group.find_group("/").value_or(group) : group;
}

/// What this program or library wrote beside a field's state. In any other file it finds nothing.
class Record {
 public:
  explicit Record(const FieldLayout& layout)
      : group_(*layout.group),
        options_(holder_of_options(group_)),
        shape_(layout.stored_shape),
        is_ours_(options_.text_attribute("program") == std::vector<std::string>{"chemlanes"}) {}

  [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
    const std::vector<std::string> texts = options_.text_attribute(name);
    return is_ours_ && texts.size() == 1 ? std::optional(texts.front()) : std::nullopt;
  }

  [[nodiscard]] std::optional<double> number(const std::string& name) const {
    const std::vector<double> numbers = options_.number_attribute(name);
    return is_ours_ && numbers.size() == 1 ? std::optional(numbers.front()) : std::nullopt;
  }

  /// Leaves the option as it is if the file does not record it.
  template <class T>
  void read_option(const std::string& name, T& option) const {
    if constexpr (std::is_enum_v<T>) {
      const std::string recorded = text(name).value_or(batch::name_of(option));
      const std::optional<T> value = batch::from_name<T>(recorded);
      if (!value)
        throw InputError(options_.place() + ": the attribute '" + name + "' is '" + recorded +
                         "', which is unknown; correct or remove it");
      option = *value;
    } else if (const std::optional<double> value = number(name)) {
      // A count from a damaged file must not overflow its type.
      const double most = sizeof(T) == sizeof(std::int64_t) ? 0x1p62 : 0x1p30;
      option = static_cast<T>(std::is_integral_v<T> ? std::fmin(std::fmax(*value, 0), most) : *value);
    }
  }

  /// One cell's value, or its row of `columns` values. It is empty if there is no such dataset.
  [[nodiscard]] std::vector<double> row(const std::string& name, std::int64_t cell,
                                        std::optional<std::int64_t> columns = {}) const {
    const Box box = split_into_boxes(shape_, {cell, 1}).front();
    return columns ? read(name, with_axis(shape_, Side::last, *columns), with_axis(box, Side::last, *columns))
                   : read(name, shape_, box);
  }

  [[nodiscard]] std::vector<double> list(const std::string& name, std::int64_t count) const {
    return read(name, {count}, {{0}, {count}});
  }

  template <class Whole>
  [[nodiscard]] std::optional<Whole> whole(const std::string& name, std::int64_t cell) const {
    const std::vector<double> values = row(name, cell);
    constexpr double limit = sizeof(Whole) == sizeof(int) ? 0x1p31 : 0x1p63;
    if (values.empty() || !(std::abs(values.front()) < limit)) return std::nullopt;
    return static_cast<Whole>(values.front());
  }

 private:
  [[nodiscard]] std::vector<double> read(const std::string& name, const Shape& shape, const Box& box) const {
    const auto data = is_ours_ ? group_.find_dataset(name) : std::nullopt;
    if (!data) return {};
    if (data->shape() != shape) {
      throw InputError(data->place() + ": has shape " + describe_shape(data->shape()) + ", not " +
                       describe_shape(shape) + "; give the mechanism that the file was made with");
    }
    std::vector<double> values(element_count(box.extents));
    data->read(box, values.data());
    return values;
  }

  hdf5::Group group_, options_;
  Shape shape_;
  bool is_ours_;
};

void read_saved_inputs(const Record& record, const Mechanism& mechanism, std::int64_t cell,
                       RecordedCell& recorded) {
  using Columns = FurtherDataset::Columns;
  const std::int64_t species = mechanism.species_count(), reactions = mechanism.reaction_count();
  for (const FurtherDataset& dataset : further_datasets) {
    std::optional<std::int64_t> columns;
    if (dataset.columns != Columns::none) columns = dataset.columns == Columns::species ? species : reactions;
    recorded.further.*dataset.values = record.row(dataset.name, cell, columns);
  }
  recorded.further.sources_per_volume = record.number("sources_per_volume").value_or(0) != 0;
  recorded.options.species_atol = record.list("species_atol", species);
  recorded.options.rate_multipliers = record.list("common_rate_multipliers", reactions);
  recorded.original_number = record.whole<std::int64_t>("cell", cell);
}

/// Only the fractions are matched to the mechanism by name.
void require_same_species(const FieldLayout& layout, const Mechanism& mechanism,
                          const RecordedCell& recorded) {
  const bool by_position = !recorded.further.partial_densities.empty() ||
                           !recorded.further.species_sources.empty() ||
                           !recorded.options.species_atol.empty();
  if (!by_position || layout.species == mechanism.species_names()) return;
  throw InputError(layout.species_place + ": differs from the species of " + mechanism.name() +
                   ", or from their order; give the mechanism that the file was made with");
}

}  // namespace

std::optional<std::string> recorded_phase(const FieldLayout& layout, const std::string& mechanism) {
  const Record record(layout);
  return record.text("mechanism") == mechanism ? record.text("phase") : std::nullopt;
}

RecordedCell read_recorded_cell(FieldLayout& layout, const Mechanism& mechanism, std::int64_t cell) {
  require_pressure_or_density(layout);
  if (is_history(layout))
    throw InputError(layout.place +
                     ": is a history; replay the field that it came from, up to a time of your choice");
  const Record record(layout);
  RecordedCell recorded;
  recorded.block = read_cells(layout, match_species(layout, mechanism), {cell, 1});
  if (!layout.dt) recorded.block.dt = record.row(cell_dt_output.name, cell);
  if (const auto dt = record.number("dt"); dt && recorded.block.dt.empty()) recorded.block.dt = {*dt};
  batch::for_each_scalar_option([&](const char* name, auto& option) { record.read_option(name, option); },
                                recorded.options);
  recorded.status = record.whole<int>("status", cell);
  recorded.steps = record.whole<int>("steps", cell);
  // A failed cell has a pressure and a density, but the run worked one out from unrepaired fractions.
  if (recorded.status && *recorded.status < 0 && layout.pressure && layout.density && record.text("given"))
    recorded.given = record.text("given") == "pressure" ? Given::pressure : Given::density;
  if (record.text("command") == saved_cells_command) read_saved_inputs(record, mechanism, cell, recorded);
  require_same_species(layout, mechanism, recorded);

  if (const auto hash = record.text("mechanism_hash");
      recorded.status && hash && hash != mechanism.content_hash()) {
    layout.warnings.push_back(layout.place + ": was made with other chemistry, from the mechanism '" +
                              record.text("mechanism").value_or("") + "', so the steps may differ");
  }
  return recorded;
}

}  // namespace chemlanes::detail::runs

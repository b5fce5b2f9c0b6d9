#include "bindings/c/support/arguments.hpp"

#include <fmt/format.h>

#include "chemlanes/batch/arguments/members.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::detail::c {
namespace {

thread_local std::string stored_message;
thread_local const char* last_message = "";

void check_list(const char* name, const void* items, std::int64_t count) {
  if (count < 0 || (count == 0 && items != nullptr))
    throw InputError(fmt::format("the count of {} is {}; set it to the length of that list", name, count));
  if (count > 0) non_null(items, name);
}

static_assert(sizeof(void*) != 8 || sizeof(chemlanes_array) == 128, "Other structs hold it by value");
static_assert(CHEMLANES_GIVEN_PRESSURE == static_cast<int>(Given::pressure) &&
              CHEMLANES_GIVEN_DENSITY == static_cast<int>(Given::density) &&
              CHEMLANES_GIVEN_PRESSURE_AND_DENSITY == static_cast<int>(Given::pressure_and_density));

/// An array's name, in two parts, so that a call which has nothing wrong builds no string.
struct ArrayName {
  const char *prefix, *member;
};

void require(bool holds, ArrayName name, const char* fault) {
  if (!holds) throw InputError(fmt::format("{}{} {}", name.prefix, name.member, fault));
}

template <class T, bool HasColumns>
void convert(ArrayName name, const chemlanes_array& array, ArrayRef<T, HasColumns>& result) {
  if (array.axes == 0 && array.data == nullptr && array.pointers == nullptr && array.extents[0] == 0) return;
  constexpr bool whole = std::is_integral_v<T>;
  if (array.axes < 1 || array.axes > 3)
    throw InputError(
        fmt::format("{}{} has {} axes, but cells have 1 to 3", name.prefix, name.member, array.axes));
  require(array.type == (whole ? CHEMLANES_INT : CHEMLANES_DOUBLE), name,
          whole ? "must be of type CHEMLANES_INT" : "must be of type CHEMLANES_DOUBLE");
  for (const std::int64_t word : array.reserved)
    require(word == 0, name, "has reserved members that are not zero; zero the struct before setting it");
  require(array.data == nullptr || array.pointers == nullptr, name, "has both data and pointers; give one");

  const auto axis = [&](int i) { return i < array.axes ? Axis{array.extents[i], array.strides[i]} : Axis{}; };
  const Axes cells(axis(0), axis(1), axis(2));
  T* const data = static_cast<T*>(array.data);
  if constexpr (HasColumns) {
    result = array.pointers != nullptr
                 ? ArrayRef<T, true>(array.pointers, cells, array.columns)
                 : ArrayRef<T, true>(data, cells, Axis{array.columns, array.column_stride});
  } else {
    require(array.pointers == nullptr && (array.columns == 0 || array.columns == 1), name,
            "has one value for each cell, and so no columns or pointers");
    result = ArrayRef<T, false>(data, cells);
  }
  if constexpr (whole) {
    require(array.scale == 0 || array.scale == 1, name, "has whole numbers, and so no scale");
  } else if (array.scale != 0) {
    result = result.scaled(array.scale);
  }
}

/// A visitor that converts each array. The prefix stands before the array's name in a message.
auto converter(const char* prefix) {
  return [prefix](const char* name, const chemlanes_array& from, auto& to) {
    convert({prefix, name}, from, to);
  };
}

}  // namespace

void set_last_error(const char* function, const char* message) noexcept {
  try {
    stored_message.assign(function).append(": ").append(message);
    last_message = stored_message.c_str();
  } catch (...) {
    last_message = "out of memory";
  }
}

int code_of_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const InputError& error) {
    set_last_error(function, error.what());
    return CHEMLANES_INPUT_ERROR;
  } catch (const std::bad_alloc&) {
    set_last_error(function, "out of memory");
  } catch (const std::exception& error) {
    set_last_error(function, error.what());
  } catch (...) {
    set_last_error(function, "an exception of unknown type");
  }
  return CHEMLANES_SYSTEM_ERROR;
}

void refuse_null(const char* name) { throw InputError(fmt::format("{} is a null pointer", name)); }

ReportOutput::ReportOutput(chemlanes_report* target) : target_(target) {
  if (target != nullptr) check_size<chemlanes_report>(target->size);
}

int ReportOutput::finish(const char* function, const Report& report) const {
  if (target_ != nullptr)
    write_struct({0, report.advanced, report.repaired, report.skipped, report.failed, report.steps}, target_);
  if (report.failed == 0) return CHEMLANES_OK;
  char message[128] = {};  // A warm call allocates nothing, even if cells fail.
  fmt::format_to_n(message, sizeof message - 1, "{} of {} cells failed; their status says why", report.failed,
                   report.advanced + report.skipped + report.failed);
  set_last_error(function, message);
  return CHEMLANES_CELLS_FAILED;
}

void refuse_size(const char* name, std::size_t size, std::size_t full_size) {
  throw InputError(
      fmt::format("the size of a {} is given as {}, but is {} in chemlanes {}; set it to the "
                  "struct's sizeof{}",
                  name, size, full_size, chemlanes_version(),
                  size > full_size ? ", and use a library that is as new as the header" : ""));
}

void check_choice(const char* name, int value, int last) {
  if (value < 0 || value > last)
    throw InputError(fmt::format("{} is {}, but must be one of its constants, 0 to {}", name, value, last));
}

std::vector<double> read_list(const char* name, const double* items, std::int64_t count) {
  check_list(name, items, count);
  return {items, items + count};
}

std::vector<std::string> read_list(const char* name, const char* const* items, std::int64_t count) {
  check_list(name, items, count);
  std::vector<std::string> texts;
  for (std::int64_t i = 0; i < count; ++i)
    texts.emplace_back(non_null(items[i], fmt::format("{}[{}]", name, i).c_str()));
  return texts;
}

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

CellsOnStream to_cells(const chemlanes_cells* source) {
  const chemlanes_cells from = read_struct(non_null(source, "cells"));
  CellsOnStream result{{}, from.stream};
  batch::for_each_cell_setting([](const char* name, int value, auto& to) { read_setting(name, value, to); },
                               from, result.cells);
  batch::for_each_cell_array(converter(""), from, result.cells);
  return result;
}

Rates to_rates(const chemlanes_rate_outputs* source) {
  const chemlanes_rate_outputs from = read_struct(non_null(source, "outputs"));
  Rates rates;
  batch::for_each_rates_array(converter(""), from, rates);
  return rates;
}

chemlanes::Thermo to_thermo(const chemlanes_thermo_outputs* source) {
  const chemlanes_thermo_outputs from = read_struct(non_null(source, "outputs"));
  chemlanes::Thermo thermo;
  batch::for_each_thermo_array(converter("the output "), from, thermo);
  return thermo;
}

Transport to_transport(const chemlanes_transport_outputs* source) {
  const chemlanes_transport_outputs from = read_struct(non_null(source, "outputs"));
  Transport outputs;
  batch::for_each_transport_array(converter(""), from, outputs);
  return outputs;
}

}  // namespace chemlanes::detail::c

const char* chemlanes_last_error() { return chemlanes::detail::c::last_message; }

chemlanes_array chemlanes_per_cell(const double* data, int64_t cells) {
  chemlanes_array array{};
  array.data = const_cast<double*>(data);
  array.axes = 1;
  array.extents[0] = cells;
  array.strides[0] = 1;
  return array;
}

chemlanes_array chemlanes_per_cell_int(const int* data, int64_t cells) {
  chemlanes_array array = chemlanes_per_cell(nullptr, cells);
  array.data = const_cast<int*>(data);
  array.type = CHEMLANES_INT;
  return array;
}

chemlanes_array chemlanes_by_cell(const double* data, int64_t cells, int64_t columns) {
  chemlanes_array array = chemlanes_per_cell(data, cells);
  array.strides[0] = columns;
  array.columns = columns;
  array.column_stride = 1;
  return array;
}

chemlanes_array chemlanes_by_column(const double* data, int64_t cells, int64_t columns) {
  chemlanes_array array = chemlanes_per_cell(data, cells);
  array.columns = columns;
  array.column_stride = cells;
  return array;
}

chemlanes_array chemlanes_by_pointers(double* const* pointers, int64_t cells, int64_t columns) {
  chemlanes_array array = chemlanes_per_cell(nullptr, cells);
  array.pointers = pointers;
  array.columns = columns;
  return array;
}

#include "field_solver.hpp"

#include <algorithm>
#include <ctime>
#include <limits>

#include "entries.hpp"

namespace chemlanes::foam {
namespace {

using Foam::dictionary;

dictionary read_settings(const dictionary& properties) {
  dictionary settings = properties.subOrEmptyDict("chemlanesCoeffs");
  const std::vector<std::string> known{"relTol",    "absTol",        "maxSteps",      "repairLimit",
                                       "threads",   "stopOnFailure", "loadBalancing", "device",
                                       "mechanism", "thermoFile",    "phase"};
  for (const Foam::word& key : settings.toc()) {
    if (std::count(known.begin(), known.end(), key) > 0) continue;
    std::string list;
    for (const std::string& name : known) list += " " + name;
    FatalIOErrorIn("chemlanes", settings)
        << "Unknown entry " << key << "; the entries are" << list.c_str() << Foam::exit(Foam::FatalIOError);
  }
  return settings;
}

int read_device(const dictionary& settings) {
  const Foam::word device = value_or(settings, "device", Foam::word("cpu"));
  if (device != "cpu" && device != "gpu") {
    FatalIOErrorIn("chemlanes", settings)
        << "The device is " << device << ", but must be cpu or gpu" << Foam::exit(Foam::FatalIOError);
  }
  return device == "gpu" ? CHEMLANES_DEVICE_GPU : CHEMLANES_DEVICE_CPU;
}

chemlanes_solver* create_solver(const MechanismInUse& mechanism, const dictionary& settings, const Host& host,
                                const std::vector<CaseSpecies>& species) {
  std::vector<const char*> names;
  names.reserve(species.size());
  for (const CaseSpecies& one : species) names.push_back(one.name.c_str());
  chemlanes_options options;
  check(chemlanes_options_init(&options, sizeof options));
  options.reactor = host.reactor;
  options.species = names.data();
  options.species_count = static_cast<std::int64_t>(names.size());
  options.device = read_device(settings);
  for (const dictionary* source : {&host.stock_ode, &settings}) {
    source->readIfPresent("relTol", options.rtol);
    source->readIfPresent("absTol", options.atol);
  }
  settings.readIfPresent("maxSteps", options.max_steps);
  settings.readIfPresent("repairLimit", options.repair_limit);
  settings.readIfPresent("threads", options.threads);
  chemlanes_solver* solver = nullptr;
  check(chemlanes_solver_create(mechanism.handle(), &options, &solver));
  Foam::Info << "chemlanes: relTol " << options.rtol << ", absTol " << options.atol << ", on the "
             << (options.device == CHEMLANES_DEVICE_GPU ? "GPU" : "CPU") << Foam::endl;
  return solver;
}

}  // namespace

FieldSolver::FieldSolver(const Foam::IOdictionary& properties, const Foam::polyMesh& mesh, const Host& host,
                         const CaseChemistry& chemistry)
    : FieldSolver(properties, read_settings(properties), mesh, host, chemistry) {}

FieldSolver::FieldSolver(const Foam::IOdictionary& properties, const dictionary& settings,
                         const Foam::polyMesh& mesh, const Host& host, const CaseChemistry& chemistry)
    : mechanism_(settings, chemistry),
      solver_(create_solver(mechanism_, settings, host, chemistry.species), chemlanes_solver_destroy),
      failures_(mesh, properties.group(), value_or(settings, "stopOnFailure", true)) {
  for (const CaseSpecies& one : chemistry.species) weights_.push_back(one.weight);
  if (value_or(settings, "loadBalancing", false) && Foam::Pstream::parRun())
    balancer_.emplace(solver_.get(), Foam::Pstream::nProcs());
  if (host.asks_for_tdac) {
    Foam::Info << "chemlanes: reduction and tabulation are not used; every cell gets the whole mechanism"
               << Foam::endl;
  }
}

double FieldSolver::advance(const State& state, const Foam::UList<double>& dt, Foam::scalarField& step_size,
                            double longest_step, const SpeciesArrays& rates) {
  const std::clock_t start = std::clock();
  const Foam::label count = state.size();
  status_.resize(count);
  StateCells input(state);
  chemlanes_cells& cells = input.cells;
  cells.mean_rates = chemlanes_by_pointers(rates.data(), count, state.species());
  cells.step_size = chemlanes_per_cell(step_size.cdata(), count);
  cells.status = chemlanes_per_cell_int(status_.data(), count);
  const double common_dt = dt.size() == 1 ? dt[0] : 0;
  if (dt.size() > 1) cells.dt = chemlanes_per_cell(dt.cdata(), count);

  chemlanes_report report{};
  report.size = sizeof report;
  if (cells_failed(balancer_ ? balancer_->advance(cells, common_dt, report)
                             : chemlanes_advance(solver_.get(), &cells, common_dt, &report))) {
    failures_.report(state, status_, failures_.save(mechanism_.handle(), solver_.get(), cells, common_dt));
  }

  double shortest = std::numeric_limits<float>::max();
  for (Foam::label cell = 0; cell < count; ++cell) {
    if (status_[cell] == CHEMLANES_STATUS_ADVANCED || status_[cell] == CHEMLANES_STATUS_REPAIRED)
      shortest = std::min(shortest, step_size[cell]);
    step_size[cell] = std::min(step_size[cell], longest_step);
  }
  // The totals are the first rank's: a sum over ranks would make each wait for the slowest here.
  Foam::Info << "chemlanes: " << report.advanced << " cells, " << report.steps << " steps, "
             << (balancer_ ? balancer_->describe_loans() + ", " : "").c_str()
             << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << " s of CPU time" << Foam::endl;
  return shortest;
}

void FieldSolver::production_rates(const State& state, const SpeciesArrays& rates) {
  status_.resize(state.size());
  StateCells input(state);
  input.cells.status = chemlanes_per_cell_int(status_.data(), state.size());
  chemlanes_rate_outputs outputs{};
  outputs.size = sizeof outputs;
  outputs.production_rates = chemlanes_by_pointers(rates.data(), state.size(), state.species());
  if (cells_failed(chemlanes_rates(solver_.get(), &input.cells, &outputs, nullptr)))
    failures_.report(state, status_, "");
  for (std::size_t k = 0; k < rates.size(); ++k) {
    for (Foam::label cell = 0; cell < state.size(); ++cell) rates[k][cell] *= weights_[k];
  }
}

// Here and below an invalid cell has no rates. The call that gives the flow its rates reports it.
void FieldSolver::chemical_time(const State& state, Foam::scalarField& time) const {
  StateCells input(state);
  input.cells.chemical_time = chemlanes_per_cell(time.cdata(), state.size());
  chemlanes_rate_outputs outputs{};
  outputs.size = sizeof outputs;
  cells_failed(chemlanes_rates(solver_.get(), &input.cells, &outputs, nullptr));
}

void FieldSolver::for_each_cell(const State& state,
                                const std::function<void(Foam::label, Progress)>& visit) const {
  // The rates of all reactions in all cells would take many times the memory of the flow's own fields.
  constexpr std::int64_t most_values = 1 << 20;
  const std::int64_t reactions = mechanism_.library_reactions();
  const auto piece = static_cast<Foam::label>(
      std::min<std::int64_t>(state.size(), most_values / std::max<std::int64_t>(reactions, 1) + 1));
  std::vector<double> forward(piece * reactions), reverse(piece * reactions);
  for (Foam::label first = 0; first < state.size(); first += piece) {
    const Foam::label count = std::min(piece, state.size() - first);
    if (reactions > 0) {
      const StateCells input(state, first, count);
      chemlanes_rate_outputs outputs{};
      outputs.size = sizeof outputs;
      outputs.forward_rates = chemlanes_by_cell(forward.data(), count, reactions);
      outputs.reverse_rates = chemlanes_by_cell(reverse.data(), count, reactions);
      cells_failed(chemlanes_rates(solver_.get(), &input.cells, &outputs, nullptr));
    }
    for (Foam::label cell = 0; cell < count; ++cell)
      visit(first + cell, {forward.data() + cell * reactions, reverse.data() + cell * reactions});
  }
}

}  // namespace chemlanes::foam

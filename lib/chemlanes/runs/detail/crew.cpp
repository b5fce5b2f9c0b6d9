#include "chemlanes/runs/detail/crew.hpp"

#include <algorithm>
#include <utility>

#include "chemlanes/runs/detail/block_solver.hpp"
#include "chemlanes/runs/detail/halt.hpp"
#include "chemlanes/runs/detail/mechanism_source.hpp"
#include "chemlanes/runs/detail/packing.hpp"
#include "chemlanes/runs/detail/settings.hpp"

namespace chemlanes::detail {
namespace {

/// A message must be shorter than 2^31 bytes, and larger chunks gain nothing.
constexpr std::int64_t max_chunk_bytes = std::int64_t{1} << 30;

/// What a rank says when it is ready.
struct Greeting {
  Capacity capacity;
  std::string settings;

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    visit(self.capacity, self.settings);
  }
};

Greeting greeting_of(const Mechanism& mechanism, const RunPlan& plan, const SolverSetup& setup) {
  const std::string files = "field " + plan.field.path + "\noutput " + plan.output + "\n";
  return {{setup.options.threads, setup.on_device ? 1 : 0},
          describe_settings(mechanism, plan, setup) + files};
}

Message as_message(const Chunk& chunk, int rank) {
  constexpr std::size_t room_for_tally = 1 << 16;
  std::size_t room = room_for_tally;
  for_each_array(chunk.cells, [&room](const auto& array) { room += sizeof(array[0]) * array.size(); });
  return {rank, Message::Kind::chunk, pack(chunk, room)};
}

}  // namespace

Crew::Crew(const Mechanism& mechanism, const RunPlan& plan, Ranks& ranks)
    : ranks_(ranks),
      own_(mechanism, plan),
      bytes_per_cell_(bytes_per_cell(plan.task, mechanism.species_count())) {
  const Greeting own = greeting_of(mechanism, plan, setup());
  capacities_.assign(ranks.count(), own.capacity);
  for (int ready = 1; ready < ranks.count();) {
    halt_if_signalled();
    const std::optional<Message> message = ranks.receive();
    if (!message) {
      wait();
      continue;
    }
    const auto other = unpack<Greeting>(message->bytes);
    if (const auto change = find_change(own.settings, other.settings)) {
      throw InputError("rank 0 has " + change->first + ", but rank " + std::to_string(message->rank) +
                       " has " + change->second +
                       "; give all the same, or set CHEMLANES_MPI=0 for separate runs");
    }
    capacities_[message->rank] = other.capacity;
    ++ready;
  }
}

void Crew::plan_for(std::int64_t cells, std::int64_t memory) {
  // Beside its own chunks, rank 0 has one to rearrange what it reads, and three for those of other ranks.
  const int chunks_held = BlockSolver::max_staged + 1 + (ranks_.count() > 1 ? 3 : 0);
  const std::int64_t cells_that_fit = std::min(memory / chunks_held, max_chunk_bytes) / bytes_per_cell_;
  for (const Capacity capacity : capacities_) {
    members_.push_back({ChunkSizer(capacity, {cells, cells_that_fit, ranks_.count()})});
  }
}

std::optional<Vacancy> Crew::find_vacancy(std::int64_t cells_left) const {
  const auto candidates_end = ranks_.is_sending() ? members_.begin() + 1 : members_.end();
  const auto idlest =
      std::min_element(members_.begin(), candidates_end,
                       [](const Member& left, const Member& right) { return left.chunks < right.chunks; });
  const Vacancy vacancy{static_cast<int>(idlest - members_.begin()), idlest->sizer.size()};
  if (cells_left == 0 || idlest->chunks == BlockSolver::max_staged) return std::nullopt;
  if (idlest->chunks == 0) return vacancy;
  // A second chunk hides reading and writing behind the solve. But one thread is to stay one thread, and the
  // last chunks are for whichever ranks are free first.
  const bool worth_waiting = ranks_.count() == 1 ? !setup().on_device && setup().options.threads == 1
                                                 : cells_left < ranks_.count() * vacancy.cells;
  return worth_waiting ? std::nullopt : std::optional(vacancy);
}

void Crew::give(Chunk chunk) {
  ++members_[chunk.rank].chunks;
  if (chunk.rank == 0) {
    own_.give(std::move(chunk));
  } else {
    ranks_.send(as_message(chunk, chunk.rank));
  }
}

std::optional<Chunk> Crew::take() {
  std::optional<Chunk> chunk = own_.take();
  if (!chunk) {
    const std::optional<Message> message = ranks_.receive();
    if (!message) return std::nullopt;
    chunk = unpack<Chunk>(message->bytes);
  }
  Member& member = members_[chunk->rank];
  --member.chunks;
  member.sizer.learn(chunk->range.count, chunk->timings.solve + chunk->timings.verify);
  return chunk;
}

void serve_in_crew(const RunPlan& plan, Ranks& ranks) {
  const Mechanism mechanism = load_mechanism(plan.mechanism, plan.reading);
  SolverThread solver(mechanism, plan);
  ranks.send({0, Message::Kind::greeting, pack(greeting_of(mechanism, plan, solver.setup()))});
  while (true) {
    if (const std::optional<Chunk> solved = solver.take()) ranks.send(as_message(*solved, 0));
    halt_if_signalled();
    if (const std::optional<Message> message = ranks.receive()) {
      if (message->kind == Message::Kind::farewell) return;
      solver.give(unpack<Chunk>(message->bytes));
    } else {
      solver.wait(ranks.pause());
    }
  }
}

}  // namespace chemlanes::detail

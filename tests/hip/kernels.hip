// Compiled for an AMD GPU by CI, and never run: the passes on team lanes, as the team kernel has them.
#include "chemlanes/batch/jobs/rates_job.hpp"
#include "chemlanes/batch/passes/one_cell_queue.hpp"
#include "chemlanes/lanes/team_lanes.hpp"

namespace chemlanes::detail {

struct Block {
  [[nodiscard]] __device__ int team_rank() const { return threadIdx.y; }
  [[nodiscard]] __device__ int team_size() const { return blockDim.y; }
};

__global__ void passes(batch::Problem problem, batch::CellData data, batch::RatesJob rates, double* memory,
                       int size) {
  using Team = TeamLanes<Block, 32>;
  __shared__ double scratch[Team::scratch_size];
  const Block block;
  const Team team(block, 0, scratch);
  const Workspace<Team> lanes(team, team.vector(memory, size, blockIdx.x));
  batch::OneCellQueue queue(blockIdx.x);
  batch::advance_one_cell(lanes, problem, data, queue);
  rates.run(lanes, problem, data, queue);
}

}  // namespace chemlanes::detail

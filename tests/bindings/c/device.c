/* Device pointers and streams, from a CUDA program that knows nothing of Kokkos. */
#include <cuda_runtime_api.h>
#include <math.h>

#include "checks.h"

#define CUDA(call) CHECK((call) == cudaSuccess)

/* Each is within 10 tolerance units of the truth. */
static int agree(const Field* a, const Field* b) {
  for (int i = 0; i < CELLS; ++i) {
    if (!(fabs(a->temperature[i] - b->temperature[i]) < 2e-5 * a->temperature[i])) return 0;
    for (int k = 0; k < SPECIES; ++k) {
      if (!(fabs(a->fractions[i][k] - b->fractions[i][k]) < 2e-5 * a->fractions[i][k] + 2e-9)) return 0;
    }
  }
  return 1;
}

/* The state is sent on the stream behind slow work, so a call that did not wait would find zeros. */
static Field advance_on(const chemlanes_solver* solver, chemlanes_cells cells, Field* device) {
  const size_t ballast_size = (size_t)1 << 30;
  void *ballast = NULL, *pinned = NULL;
  Field field = fresh_field();
  CUDA(cudaMalloc(&ballast, ballast_size));
  CUDA(cudaMallocHost(&pinned, sizeof field));
  memcpy(pinned, &field, sizeof field);
  CUDA(cudaMemset(device, 0, sizeof field));
  CUDA(cudaDeviceSynchronize());
  for (int i = 0; i < 50; ++i) CUDA(cudaMemsetAsync(ballast, i, ballast_size, cells.stream));
  CUDA(cudaMemcpyAsync(device, pinned, sizeof field, cudaMemcpyHostToDevice, cells.stream));
  SUCCEEDS(chemlanes_advance(solver, &cells, 1e-3, NULL));
  CUDA(cudaMemcpy(&field, device, sizeof field, cudaMemcpyDeviceToHost));
  CUDA(cudaFree(ballast));
  CUDA(cudaFreeHost(pinned));
  return field;
}

int main(void) {
  chemlanes_mechanism* mechanism = read_hydrogen();
  chemlanes_solver *on_host = NULL, *on_device = NULL;
  chemlanes_options options = default_options();
  options.memory = CHEMLANES_MEMORY_DEVICE;
  SUCCEEDS(chemlanes_solver_create(mechanism, NULL, &on_host));
  void* memory = NULL;
  CUDA(cudaMalloc(&memory, sizeof(Field)));
  if (failures > 0) return 1;

  Field expected = fresh_field(), *device = memory;
  const chemlanes_cells host_cells = cells_of(&expected);
  chemlanes_cells cells = cells_of(device);
  REFUSED(chemlanes_advance(on_host, &cells, 1e-3, NULL), "memory"); /* Kokkos is not yet running. */
  SUCCEEDS(chemlanes_solver_create(mechanism, &options, &on_device));
  REFUSED(chemlanes_advance(on_device, &host_cells, 1e-3, NULL), "memory");
  SUCCEEDS(chemlanes_advance(on_host, &host_cells, 1e-3, NULL));
  const Field first = advance_on(on_device, cells, device);
  CHECK(agree(&expected, &first));

  cudaStream_t stream;
  CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  cells.stream = stream;
  const Field on_stream = advance_on(on_device, cells, device);
  CHECK(memcmp(&first, &on_stream, sizeof first) == 0);

  double* columns[SPECIES];
  for (int k = 0; k < SPECIES; ++k) columns[k] = &device->fractions[0][k];
  cells.mass_fractions = chemlanes_by_pointers(columns, CELLS, SPECIES);
  cells.mass_fractions.strides[0] = SPECIES;
  const Field by_pointers = advance_on(on_device, cells, device);
  CHECK(memcmp(&first, &by_pointers, sizeof first) == 0);

  chemlanes_solver_destroy(on_host);
  chemlanes_solver_destroy(on_device);
  chemlanes_mechanism_destroy(mechanism);
  CUDA(cudaStreamDestroy(stream));
  CUDA(cudaFree(device));
  return failures > 0;
}

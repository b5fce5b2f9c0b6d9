// A driver with one GPU that has no free memory. FAKE_CUDA_INIT is the result of starting it, and
// FAKE_CUDA_VERSION its version.
#include <cstddef>
#include <cstdio>
#include <cstdlib>

namespace {

int setting(const char* name, int otherwise) {
  const char* const value = std::getenv(name);
  return value ? std::atoi(value) : otherwise;
}

template <class T>
int answer(T* place, T value) {
  *place = value;
  return 0;
}

}  // namespace

extern "C" {
int cuInit(unsigned /*flags*/) { return setting("FAKE_CUDA_INIT", 0); }
int cuDriverGetVersion(int* version) { return answer(version, setting("FAKE_CUDA_VERSION", 13000)); }
int cuGetErrorString(int /*code*/, const char** text) { return answer(text, "a fake error"); }
int cuDeviceGetCount(int* count) { return answer(count, 1); }
int cuDeviceGetName(char* name, int size) { return std::snprintf(name, size, "Fake GPU") < 0; }
int cuDeviceGetAttribute(int* value, int attribute) { return answer(value, attribute == 76 ? 0 : 9); }
int cuDeviceTotalMem_v2(std::size_t* bytes) { return answer(bytes, std::size_t{1} << 30); }
int cuMemAlloc_v2() { return 2; }

int cuDeviceGet() { return 0; }
int cuDevicePrimaryCtxRetain() { return 0; }
int cuCtxGetCurrent() { return 0; }
int cuCtxGetDevice() { return 0; }
int cuCtxSetCurrent() { return 0; }
int cuCtxPushCurrent_v2() { return 0; }
int cuCtxPopCurrent_v2() { return 0; }
int cuMemFree_v2() { return 0; }
int cuMemAllocHost_v2() { return 0; }
int cuMemFreeHost() { return 0; }
int cuPointerGetAttributes() { return 0; }
int cuMemsetD8Async() { return 0; }
int cuMemcpyHtoDAsync_v2() { return 0; }
int cuMemcpyDtoHAsync_v2() { return 0; }
int cuStreamCreate() { return 0; }
int cuStreamDestroy_v2() { return 0; }
int cuStreamSynchronize() { return 0; }
int cuModuleLoadData() { return 0; }
int cuModuleUnload() { return 0; }
int cuModuleGetFunction() { return 0; }
int cuFuncSetAttribute() { return 0; }
int cuOccupancyMaxActiveBlocksPerMultiprocessor() { return 0; }
int cuLaunchKernel() { return 0; }
}

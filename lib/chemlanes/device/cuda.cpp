#include "chemlanes/device/cuda.hpp"

#include <fmt/format.h>

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "chemlanes/device/shared_library.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes {
namespace detail::device {
namespace {

// The numbers and signatures are those of cuda.h, which NVIDIA keeps stable. Handles are opaque pointers.
enum Result { out_of_memory = 2, not_initialised = 3, no_device = 100, no_context = 201 };
enum DeviceAttribute { multiprocessor_count = 16, sm_major = 75, sm_minor = 76, most_shared_bytes = 97 };
enum PointerAttribute { memory_type = 2, is_managed = 8, device_ordinal = 9 };
constexpr int dynamic_shared_bytes = 8;
constexpr unsigned device_memory = 2, non_blocking_stream = 1;

template <class... Arguments>
using Function = LibraryFunction<Arguments...>;
using Handle = void*;

struct Driver {
  const SharedLibrary& library;
  Function<unsigned> init{library, "cuInit"};
  Function<int*> version{library, "cuDriverGetVersion"};
  Function<int, const char**> error_text{library, "cuGetErrorString"};
  Function<int*> device_count{library, "cuDeviceGetCount"};
  Function<int*, int> device{library, "cuDeviceGet"};
  Function<char*, int, int> device_name{library, "cuDeviceGetName"};
  Function<int*, int, int> device_attribute{library, "cuDeviceGetAttribute"};
  Function<std::size_t*, int> total_memory{library, "cuDeviceTotalMem_v2"};
  Function<Handle*, int> primary_context{library, "cuDevicePrimaryCtxRetain"};
  Function<Handle*> current_context{library, "cuCtxGetCurrent"};
  Function<int*> context_device{library, "cuCtxGetDevice"};
  Function<Handle> set_context{library, "cuCtxSetCurrent"};
  Function<Handle> push_context{library, "cuCtxPushCurrent_v2"};
  Function<Handle*> pop_context{library, "cuCtxPopCurrent_v2"};
  Function<void**, std::size_t> allocate{library, "cuMemAlloc_v2"};
  Function<void*> free{library, "cuMemFree_v2"};
  Function<void**, std::size_t> allocate_pinned{library, "cuMemAllocHost_v2"};
  Function<void*> free_pinned{library, "cuMemFreeHost"};
  Function<unsigned, int*, void**, const void*> pointer_attributes{library, "cuPointerGetAttributes"};
  Function<void*, unsigned char, std::size_t, Handle> fill{library, "cuMemsetD8Async"};
  Function<void*, const void*, std::size_t, Handle> upload{library, "cuMemcpyHtoDAsync_v2"};
  Function<void*, const void*, std::size_t, Handle> download{library, "cuMemcpyDtoHAsync_v2"};
  Function<Handle*, unsigned> create_stream{library, "cuStreamCreate"};
  Function<Handle> destroy_stream{library, "cuStreamDestroy_v2"};
  Function<Handle> wait{library, "cuStreamSynchronize"};
  Function<Handle*, const void*> load_module{library, "cuModuleLoadData"};
  Function<Handle> unload_module{library, "cuModuleUnload"};
  Function<Handle*, Handle, const char*> function{library, "cuModuleGetFunction"};
  Function<Handle, int, int> set_function_attribute{library, "cuFuncSetAttribute"};
  Function<int*, Handle, int, std::size_t> occupancy{library, "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
  Function<Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle, const void**,
           void**>
      launch{library, "cuLaunchKernel"};
};

std::atomic<const Driver*> loaded_driver{nullptr};

const SharedLibrary& driver_library() {
  static const SharedLibrary& library = *new SharedLibrary("libcuda.so.1");
  return library;
}

/// Loading the driver does not start it.
const Driver& driver() {
  if (!driver_library()) {
    throw SystemError(fmt::format("there is no NVIDIA driver ({}); install one, or run on the CPU",
                                  driver_library().failure()));
  }
  static const Driver only{driver_library()};
  loaded_driver = &only;
  return only;
}

std::string error_text(int result) {
  const char* text = nullptr;
  return driver().error_text(result, &text) == 0 && text ? text : fmt::format("error {}", result);
}

void check(const char* function, int result) {
  if (result == 0) return;
  throw SystemError(
      fmt::format("the GPU failed in {}: {}{}", function, error_text(result),
                  result == out_of_memory ? "; free some of its memory, or run on the CPU" : ""));
}

template <class... Parameters, class... Arguments>
void call(const Function<Parameters...>& function, Arguments... arguments) {
  check(function.name, function(arguments...));
}

const Driver& started_driver() {
  const int result = driver().init(0);
  if (result == no_device) {
    throw SystemError(
        "the NVIDIA driver sees no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES, or run on the CPU");
  }
  if (result != 0) {
    throw SystemError(fmt::format(
        "the NVIDIA driver does not start ({}); check nvidia-smi, or run on the CPU", error_text(result)));
  }
  return driver();
}

int device_of(int gpu) {
  int device = 0;
  call(started_driver().device, &device, gpu);
  return device;
}

Handle primary_context(int gpu) {
  Handle context = nullptr;
  call(driver().primary_context, &context, device_of(gpu));
  return context;
}

/// Makes a context current while it lives. It never throws, for destructors' sake: the next call will.
class InContext {
 public:
  explicit InContext(Handle context) : pushed_(driver().push_context(context) == 0) {}
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext() {
    Handle popped = nullptr;
    if (pushed_) driver().pop_context(&popped);
  }

 private:
  bool pushed_;
};

/// Owns a handle. A failure to release it is ignored: at exit, the driver may have ended first.
std::shared_ptr<void> owning(Handle handle, Handle context, const Function<Handle>& release) {
  return {handle, [context, release](Handle owned) {
            const InContext scope(context);
            release(owned);
          }};
}

}  // namespace

void fail_to_allocate(std::size_t bytes) {
  throw SystemError(fmt::format(
      "the GPU has no room for another {:.1f} MB; free some of its memory, give it fewer cells at "
      "a time, or run on the CPU",
      1e-6 * static_cast<double>(bytes)));
}

int cuda_driver_version() {
  int version = 0;
  call(driver().version, &version);
  return version;
}

int cuda_gpu_count() {
  int count = 0;
  call(started_driver().device_count, &count);
  if (count == 0) check(driver().device_count.name, no_device);
  return count;
}

int current_cuda_gpu() {
  // To ask for the device of no context is an error, which compute-sanitizer would report.
  Handle context = nullptr;
  int device = 0;
  if (started_driver().current_context(&context) != 0 || !context || driver().context_device(&device) != 0)
    return 0;
  int gpu = cuda_gpu_count() - 1;
  while (gpu > 0 && device_of(gpu) != device) --gpu;
  return gpu;
}

void choose_cuda_gpu(int number) { call(driver().set_context, primary_context(number % cuda_gpu_count())); }

CudaMemory locate_cuda_memory(const void* address, bool load) {
  const Driver* const api = load && driver_library() ? &driver() : loaded_driver.load();
  unsigned type = 0, managed = 0;
  int gpu = 0, attributes[] = {memory_type, is_managed, device_ordinal};
  void* values[] = {&type, &managed, &gpu};
  if (!api || api->pointer_attributes(3, attributes, values, address) != 0) return {};
  if (managed != 0) return {CudaMemory::managed};
  return {type == device_memory ? CudaMemory::device : CudaMemory::host, gpu};
}

CudaProperties cuda_properties(int gpu) {
  const int device = device_of(gpu);
  const auto attribute = [&](DeviceAttribute which) {
    int value = 0;
    call(driver().device_attribute, &value, which, device);
    return value;
  };
  char name[256] = {};
  call(driver().device_name, name, static_cast<int>(sizeof name) - 1, device);
  std::size_t bytes = 0;
  call(driver().total_memory, &bytes, device);
  return {name, 10 * attribute(sm_major) + attribute(sm_minor), attribute(multiprocessor_count), bytes,
          static_cast<std::size_t>(attribute(most_shared_bytes))};
}

CudaRuntime::CudaRuntime(int gpu)
    : gpu_(gpu), properties_(cuda_properties(gpu)), context_(primary_context(gpu)) {}

std::shared_ptr<CudaRuntime> CudaRuntime::of(int gpu) {
  static std::mutex mutex;
  static auto& all = *new std::map<int, std::shared_ptr<CudaRuntime>>;
  const std::lock_guard lock(mutex);
  if (const int version = cuda_driver_version(); version < oldest_cuda) {
    throw SystemError(
        fmt::format("the NVIDIA driver is for CUDA {}.{}, but 12.0 or later is needed; update it to version "
                    "525 or later, or run on the CPU",
                    version / 1000, version % 1000 / 10));
  }
  if (!all[gpu]) all[gpu].reset(new CudaRuntime(gpu));
  return all[gpu];
}

bool CudaRuntime::holds(const void* address) const {
  const InContext scope(context_);
  const CudaMemory memory = locate_cuda_memory(address, false);
  if (memory.kind == CudaMemory::device && memory.gpu != gpu_) {
    throw InputError(
        fmt::format("an array is on GPU {}, but the solver is on GPU {}; make the solver while "
                    "the array's GPU is the current one",
                    memory.gpu, gpu_));
  }
  return memory.kind == CudaMemory::device || memory.kind == CudaMemory::managed;
}

std::shared_ptr<void> CudaRuntime::allocate(const char* /*label*/, std::size_t bytes) {
  if (bytes == 0) return {};
  const InContext scope(context_);
  void* memory = nullptr;
  const int result = driver().allocate(&memory, bytes);
  if (result == out_of_memory) fail_to_allocate(bytes);
  check(driver().allocate.name, result);
  return owning(memory, context_, driver().free);
}

std::shared_ptr<void> CudaRuntime::allocate_pinned(std::size_t bytes) {
  const InContext scope(context_);
  void* memory = nullptr;
  call(driver().allocate_pinned, &memory, bytes);
  return owning(memory, context_, driver().free_pinned);
}

std::shared_ptr<const Space> CudaRuntime::make_stream() {
  struct Stream {
    std::shared_ptr<void> owner;
    CudaStream stream;
    Space space;
  };
  const InContext scope(context_);
  const auto made = std::make_shared<Stream>();
  call(driver().create_stream, &made->stream.handle, non_blocking_stream);
  made->owner = owning(made->stream.handle, context_, driver().destroy_stream);
  made->space = Space::of(made->stream);
  return {made, &made->space};
}

void CudaRuntime::clear(const Space& space, void* memory, std::size_t bytes) {
  const InContext scope(context_);
  if (bytes > 0) call(driver().fill, memory, static_cast<unsigned char>(0), bytes, space.cuda_stream);
}

void CudaRuntime::upload(const Space& space, void* to_device, const void* from_host, std::size_t bytes) {
  const InContext scope(context_);
  if (bytes > 0) call(driver().upload, to_device, from_host, bytes, space.cuda_stream);
  call(driver().wait, space.cuda_stream);
}

void CudaRuntime::download(const Space& space, void* to_host, const void* from_device, std::size_t bytes) {
  const InContext scope(context_);
  if (bytes > 0) call(driver().download, to_host, from_device, bytes, space.cuda_stream);
  call(driver().wait, space.cuda_stream);
}

void CudaRuntime::wait(const Space& space) {
  const InContext scope(context_);
  call(driver().wait, space.cuda_stream);
}

std::shared_ptr<void> CudaRuntime::load_module(std::string_view cubin) const {
  const InContext scope(context_);
  Handle module = nullptr;
  call(driver().load_module, &module, cubin.data());
  return owning(module, context_, driver().unload_module);
}

CudaKernel CudaRuntime::kernel(const std::shared_ptr<void>& module, const char* name,
                               std::size_t shared_bytes) const {
  const InContext scope(context_);
  CudaKernel found{module};
  call(driver().function, &found.function, module.get(), name);
  if (shared_bytes > 0)
    call(driver().set_function_attribute, found.function, dynamic_shared_bytes,
         static_cast<int>(shared_bytes));
  return found;
}

int CudaRuntime::resident_blocks(const CudaKernel& kernel, int threads, std::size_t shared_bytes) const {
  const InContext scope(context_);
  int blocks = 0;
  call(driver().occupancy, &blocks, kernel.function, threads, shared_bytes);
  return blocks;
}

void CudaRuntime::launch(const Space& space, const CudaKernel& kernel, const CudaLaunch& shape,
                         const void* argument) const {
  const InContext scope(context_);
  const auto whole = [](auto value) { return static_cast<unsigned>(value); };
  call(driver().launch, kernel.function, whole(shape.blocks), 1U, 1U, whole(shape.threads_x),
       whole(shape.threads_y), 1U, whole(shape.shared_bytes), space.cuda_stream, &argument, nullptr);
}

}  // namespace detail::device

void CudaStream::fence() const {
  using namespace detail::device;
  if (!driver_library()) {
    if (handle) throw InputError("the call has a CUDA stream, but there is no NVIDIA driver; leave it null");
    return;
  }
  // The default stream of a thread that has never used a GPU has no work.
  const int result = driver().wait(handle);
  if (result != 0 && (handle || (result != not_initialised && result != no_context)))
    throw SystemError("cannot wait for the stream: " + error_text(result));
}

}  // namespace chemlanes

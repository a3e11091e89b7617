// On a GPU the handlers move their arrays through the driver, in the stream and the context that they are given.
#include "handlers.hpp"

#include <dlfcn.h>

#include <accy/builder.hpp>
#include <accy/handler.hpp>
#include <cstring>
#include <mutex>

namespace accy::test {
namespace {

std::mutex log_mutex;

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw Error(ACCY_ERROR_INVALID_ARGUMENT, otherwise);
}

template <class... Arguments>
void call_driver(const char* library, const char* symbol, Arguments... arguments) {
  const int status = reinterpret_cast<int (*)(Arguments...)>(dlsym(dlopen(library, RTLD_NOW), symbol))(arguments...);
  require(status == 0, concat(symbol, " returned ", status));
}

void transfer(const accy_call& call, const char* cuda_function, void* to, const void* from, size_t bytes) {
  const std::string_view backend = view(call.backend);
  require((call.stream != nullptr) == (backend == "cuda" || backend == "hip"), "only GPUs have a stream");
  if (bytes == 0) return;
  if (!call.stream) return static_cast<void>(std::memcpy(to, from, bytes));
  if (backend == "hip") {
    constexpr int by_the_addresses = 4;
    call_driver("libamdhip64.so.7", "hipMemcpyAsync", to, from, bytes, by_the_addresses, call.stream);
    return call_driver("libamdhip64.so.7", "hipStreamSynchronize", call.stream);
  }
  call_driver("libcuda.so.1", cuda_function, to, from, bytes, call.stream);
  call_driver("libcuda.so.1", "cuStreamSynchronize", call.stream);
}

size_t bytes_of(const accy_array& array) { return product(shape_of(array)) * byte_size(DType{array.dtype}); }

std::vector<float> read(const accy_call& call, const accy_array& array) {
  std::vector<float> elements(product(shape_of(array)));
  transfer(call, "cuMemcpyDtoHAsync_v2", elements.data(), array.data, bytes_of(array));
  return elements;
}

void write(const accy_call& call, void* to, const std::vector<float>& elements) {
  transfer(call, "cuMemcpyHtoDAsync_v2", to, elements.data(), elements.size() * sizeof(float));
}

uint64_t scale_scratch(const accy_call& call) {
  require(static_cast<bool>(find(attributes_of(call), "by")), "it needs the attribute 'by'");
  return bytes_of(*call.operands[0]);
}

void scale(const accy_call& call) {
  require(call.scratch_bytes == scale_scratch(call), "the scratch memory has another size");
  require(reinterpret_cast<uintptr_t>(call.scratch) % ACCY_BUFFER_ALIGNMENT == 0, "the scratch memory is misaligned");
  // Were the scratch memory the operand's too, this would spoil that.
  write(call, call.scratch, std::vector<float>(call.scratch_bytes / sizeof(float), -1));
  std::vector<float> elements = read(call, *call.operands[0]);
  for (float& element : elements) element *= static_cast<float>(find(attributes_of(call), "by").integer());
  write(call, call.scratch, elements);
  transfer(call, "cuMemcpyDtoDAsync_v2", call.results[0]->data, call.scratch, call.scratch_bytes);
}

void copy(const accy_call& call) {
  const std::scoped_lock lock(log_mutex);
  for (size_t i = 0; i < call.result_count; ++i) {
    transfer(call, "cuMemcpyDtoDAsync_v2", call.results[i]->data, call.operands[i]->data, bytes_of(*call.results[i]));
    for (const accy_array* array : {call.operands[i], call.results[i]})
      call_log().types.push_back(concat(DType{array->dtype}, shape_of(*array)));
  }
}

void bump(const accy_call& call) {
  require(call.results[0]->data == call.operands[0]->data, "the result is no alias");
  for (size_t i = 1; i < call.operand_count; ++i)
    require(call.operands[i]->data != call.results[0]->data, "another operand shares the result's memory");
  std::vector<float> elements = read(call, *call.results[0]);
  for (float& element : elements) ++element;
  write(call, call.results[0]->data, elements);
}

void note(const accy_call& call) {
  const float first = read(call, *call.operands[0])[0];
  const std::scoped_lock lock(log_mutex);
  call_log().noted.push_back(first);
}

void fail(const accy_call& call) {
  throw Error(ACCY_ERROR_DEVICE, std::string(find(attributes_of(call), "backend_config").text()));
}

accy_error* negate_if(void*, accy_op* raw, accy_cursor at, accy_value** results) {
  return guard([&] {
    const Op op(raw);
    results[0] = (op.integer("wanted") ? Builder(at).apply(Code::Neg, op.operands()) : op.operand(0)).raw();
  });
}

void load(Registrar& registrar) {
  for (const std::string_view backend : {"", "cuda", "hip"})
    for (const accy_handler_def& handler : {make_handler<scale, scale_scratch>("scale", backend),
                                            make_handler<copy>("copy", backend), make_handler<bump>("bump", backend),
                                            make_handler<note>("note", backend), make_handler<fail>("fail", backend)})
      registrar.provide(ACCY_HANDLER_INTERFACE, handler);
  registrar.provide(ACCY_HANDLER_INTERFACE, make_handler<copy>("interp_only", "interp"));
  registrar.add_dialect("test", 1,
                        {{.size = sizeof(accy_op_def), .name = ACCY_STRING("test.negate_if"), .decompose = negate_if}});
}

}  // namespace

Log& call_log() {
  static Log log;
  return log;
}

const accy_plugin* handlers_plugin() { return describe_plugin<load>("handlers", "1", "The tests' handlers."); }

}  // namespace accy::test

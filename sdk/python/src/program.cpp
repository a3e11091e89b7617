// accy.Program. A call with accy.Arrays allocates nothing but its results.
#include "program.hpp"

#include <nanobind/stl/string.h>

#include "array.hpp"
#include "errors.hpp"
#include "foreign.hpp"
#include "host.hpp"
#include "interrupts.hpp"

namespace accy::python {
namespace {

/// The pointers of one call, on the stack unless they are many.
template <class T>
class Pointers {
 public:
  explicit Pointers(size_t count) : many_(count > few_.size() ? count : 0) {}
  T** data() { return many_.empty() ? few_.data() : many_.data(); }
  T*& operator[](size_t index) { return data()[index]; }

 private:
  std::array<T*, 64> few_;
  std::vector<T*> many_;
};

/// The inputs of one call. While it lives, no other call takes one of them as a donation.
class Inputs {
 public:
  explicit Inputs(size_t count) : buffers_(count), arrays_(count) {}
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;
  ~Inputs() {
    for (size_t i = 0; i < count_; ++i)
      if (arrays_[i]) --arrays_[i]->uses;
  }

  void add(const Program& program, nb::handle argument) {
    Array* array = array_of(argument);
    if (array && array->is_on(*program.device)) {
      buffers_[count_] = array->held.raw();
      ++array->uses;
    } else {
      const accy_signature& signature = program.executable.signature();
      const accy_array* expected = count_ < signature.input_count ? signature.inputs[count_] : nullptr;
      buffers_[count_] = kept_.emplace_back(borrow_buffer(*program.device, argument, expected)).raw();
      array = nullptr;
    }
    arrays_[count_++] = array;
  }

  /// Takes the memory of each array that the program may overwrite, and that nothing else can see.
  void take_donations(const accy_signature& signature) {
    for (size_t result = 0; result < signature.result_count && signature.donors; ++result) {
      const auto input = static_cast<size_t>(signature.donors[result]);
      Array* array = input < count_ ? arrays_[input] : nullptr;
      if (!array || array->is_shared || array->uses > 1 || !array->held.raw()) continue;
      donations_.push_back(std::move(array->held));
      donated.push_back(input);
    }
  }
  void give_donations_back() {
    for (size_t i = 0; i < donated.size(); ++i) arrays_[donated[i]]->held = std::move(donations_[i]);
  }

  accy_buffer** buffers() { return buffers_.data(); }

  std::vector<uint32_t> donated;

 private:
  Pointers<accy_buffer> buffers_;
  Pointers<Array> arrays_;
  size_t count_ = 0;
  std::vector<Buffer> kept_, donations_;
};

/// Takes over all the handles, even if it fails.
nb::object wrap_all(accy_buffer** handles, size_t count) {
  size_t taken = 0;
  try {
    nb::object tuple = nb::steal(PyTuple_New(static_cast<Py_ssize_t>(count)));
    if (!tuple) throw nb::python_error();
    for (size_t i = 0; i < count; ++i) PyTuple_SET_ITEM(tuple.ptr(), i, wrap(Buffer(handles[taken++])).release().ptr());
    return tuple;
  } catch (...) {
    while (taken < count) accy_buffer_release(handles[taken++]);
    throw;
  }
}

nb::object run(const Program& program, PyObject* arguments) {
  const accy_signature& signature = program.executable.signature();
  const size_t count = PyTuple_GET_SIZE(arguments);
  Inputs inputs(count);
  for (size_t i = 0; i < count; ++i) inputs.add(program, PyTuple_GET_ITEM(arguments, i));
  accy_cancel* const cancel = interrupt_token();
  inputs.take_donations(signature);

  const accy_run_options options{sizeof options, nullptr, cancel, inputs.donated.data(), inputs.donated.size()};
  Pointers<accy_buffer> results(signature.result_count);
  accy_error* error = nullptr;
  {
    const Unlocked unlocked;
    error = accy_executable_run_with(program.executable.raw(), &options, inputs.buffers(), count, results.data(),
                                     signature.result_count);
  }
  // Such a call is refused before it touches anything.
  if (error && accy_error_get_info(error)->code == ACCY_ERROR_INVALID_ARGUMENT) inputs.give_donations_back();
  check(error);
  return wrap_all(results.data(), signature.result_count);
}

PyObject* call(PyObject* self, PyObject* arguments, PyObject* keywords) noexcept {
  try {
    if (!nb::inst_ready(self)) throw nb::type_error("only accy.compile makes programs");
    if (keywords && PyDict_GET_SIZE(keywords) > 0) throw nb::type_error("a program takes its inputs by position");
    return run(*nb::inst_ptr<Program>(self), arguments).release().ptr();
  } catch (...) {
    set_python_error();
    return nullptr;
  }
}

Program bind(const Program& program, const nb::args& values) {
  const accy_signature& signature = program.executable.signature();
  std::vector<Buffer> buffers(std::max(values.size(), signature.input_count));
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].is_none()) continue;
    // An accy.Array is the only kind that cannot change under the program.
    Array* array = array_of(values[i]);
    if (array && array->is_on(*program.device)) {
      array->is_shared = true;
      buffers[i] = array->held.share();
    } else {
      buffers[i] = copy_buffer(*program.device, values[i], i < signature.input_count ? signature.inputs[i] : nullptr);
    }
  }
  const Unlocked unlocked;
  return {program.device, program.executable.bind(buffers)};
}

nb::tuple types_of(const accy_array* const* arrays, size_t count) {
  nb::list types;
  for (size_t i = 0; i < count; ++i) types.append(nb::make_tuple(shape_tuple(*arrays[i]), numpy_dtype(*arrays[i])));
  return nb::tuple(types);
}

}  // namespace

void bind_program(nb::module_& module) {
  static const PyType_Slot slots[] = {{Py_tp_call, reinterpret_cast<void*>(call)}, {0, nullptr}};
  nb::class_<Program>(module, "Program", "A compiled program. Call it with its inputs to get a tuple of accy.Array.",
                      nb::type_slots(slots), nb::is_final())
      .def_prop_ro("backend", [](const Program& program) { return concat(program.device->info().backend); })
      .def_prop_ro(
          "inputs",
          [](const Program& program) {
            return types_of(program.executable.signature().inputs, program.executable.signature().input_count);
          },
          "The shape and dtype of each.")
      .def_prop_ro(
          "results",
          [](const Program& program) {
            return types_of(program.executable.signature().results, program.executable.signature().result_count);
          },
          "The shape and dtype of each.")
      .def("bind", bind,
           "A program without these first inputs, such as weights, on which it works ahead now. None leaves one free.")
      .def(
          "draw", [](const Program& program) { return program.executable.draw(); },
          "The steps of a run and their dependencies, in Graphviz's language.");
}

}  // namespace accy::python

// ORC with JITLink, one JITDylib for each library.
#include "linker.hpp"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/Core.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <cmath>

#include "waiting.hpp"

namespace accy::cpu {
namespace {

namespace orc = llvm::orc;

void check_llvm(llvm::Error error) {
  if (error) throw Error(ACCY_ERROR_INTERNAL, "cannot link the kernels: " + llvm::toString(std::move(error)));
}

template <class T>
T value_of(llvm::Expected<T> expected) {
  check_llvm(expected.takeError());
  return std::move(*expected);
}

}  // namespace

struct Linker::Session {
  Session() : execution(value_of(orc::SelfExecutorProcessControl::Create())), layer(execution) {
    // A failure also reaches the lookup that it fails, and the library never prints.
    execution.setErrorReporter(llvm::consumeError);
    orc::SymbolMap symbols;
    const auto add = [&](const char* name, auto* function) {
      symbols[execution.intern(name)] = {orc::ExecutorAddr::fromPtr(function), llvm::JITSymbolFlags::Exported};
    };
    add(pause_symbol, &pause_kernel);
    // What LLVM calls where a processor lacks the instruction.
    add("fmaf", &::fmaf);
    add("floorf", &::floorf);
    add("ceilf", &::ceilf);
    add("nearbyintf", &::nearbyintf);
    add("fma", static_cast<double (*)(double, double, double)>(&::fma));
    add("floor", static_cast<double (*)(double)>(&::floor));
    add("ceil", static_cast<double (*)(double)>(&::ceil));
    add("nearbyint", static_cast<double (*)(double)>(&::nearbyint));
    check_llvm(runtime.define(orc::absoluteSymbols(std::move(symbols))));
  }
  ~Session() { llvm::consumeError(execution.endSession()); }

  orc::ExecutionSession execution;
  orc::ObjectLinkingLayer layer;
  orc::JITDylib& runtime = execution.createBareJITDylib("runtime");
  std::atomic<uint64_t> libraries = 0;
};

Linker::Linker() : session_(std::make_unique<Session>()) {}
Linker::~Linker() = default;

Library::Library(Linker& linker)
    : session_(*linker.session_), dylib_(session_.execution.createBareJITDylib(concat(session_.libraries++))) {}

// Delegating makes the destructor run if the body throws.
Library::Library(Linker& linker, List<std::string_view> objects) : Library(linker) {
  dylib_.addToLinkOrder(session_.runtime);
  for (const std::string_view object : objects)
    check_llvm(session_.layer.add(dylib_, llvm::MemoryBuffer::getMemBufferCopy(object)));
}

Library::~Library() {
  llvm::consumeError(session_.execution.removeJITDylib(dylib_));
  session_.execution.getSymbolStringPool()->clearDeadEntries();
}

void* Library::find(const std::string& symbol) const {
  return value_of(session_.execution.lookup({&dylib_}, symbol)).toPtr<void*>();
}

}  // namespace accy::cpu

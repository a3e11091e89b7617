// Writes a node for each task or step, and an edge for each dependency.
#include "runtime/drawing.hpp"

namespace accy::core {
namespace {

constexpr std::string_view opening = "digraph accy {\n  node [shape=box];\n";

std::string label(std::string_view text) {
  std::string quoted = "label=\"";
  for (const char character : text) {
    if (character == '"' || character == '\\')
      quoted += {'\\', character};
    else if (character == '&')
      quoted += "&amp;";
    else if (character == '\n')
      quoted += "\\n";
    else
      quoted += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
  }
  return quoted + '"';
}

/// The nodes of one graph have one prefix.
void add_node(std::string& text, std::string_view prefix, size_t number, std::string_view words,
              List<uint32_t> predecessors, std::string_view style = {}) {
  text += concat("  ", prefix, number, " [", label(words), style, "];\n");
  for (const uint32_t earlier : predecessors) text += concat("  ", prefix, earlier, " -> ", prefix, number, ";\n");
}

std::string words_for(const Step& step) {
  const auto amount = [&](std::string_view noun) {
    return step.dynamic_count ? concat(noun, "s known at run time") : counted(step.count, noun);
  };
  switch (step.kind) {
    case Step::Kind::Launch: return concat(step.name, '\n', amount("block"));
    case Step::Kind::Call: return concat("call ", step.name);
    case Step::Kind::Copy: return concat("copy\n", amount("byte"));
    case Step::Kind::Swap: return "swap";
    case Step::Kind::ReadBack: return "read back";
    case Step::Kind::While: return "while";
    case Step::Kind::Repeat: return concat("repeat\n", amount("time"));
    case Step::Kind::Case: break;
  }
  return "case";
}

void add_region(std::string& text, size_t plan, const Region& region, std::string_view title) {
  const auto prefix_of = [&](const Region& of) { return concat('p', plan, 'r', of.index, 's'); };
  const std::string prefix = prefix_of(region);
  text += concat("  subgraph cluster_", prefix, " {\n  ", label(title), ";\n");
  for (size_t index = 0; index < region.steps.size(); ++index) {
    const Step& step = region.steps[index];
    add_node(text, prefix, index, words_for(step), step.predecessors);
    for (const Region& inner : step.regions) {
      if (inner.steps.empty()) continue;
      add_region(text, plan, inner, concat("region ", &inner - step.regions.data()));
      text += concat("  ", prefix, index, " -> ", prefix_of(inner), "0 [style=dashed];\n");
    }
  }
  text += "  }\n";
}

}  // namespace

std::string draw(const GraphTasks& tasks) {
  std::string text(opening);
  for (size_t number = 0; number < tasks.size(); ++number) {
    const GraphTask& task = tasks[number];
    const accy_device* device = task.executable ? &task.executable->device() : task.device;
    std::string_view style;
    if (task.state == ACCY_TASK_FAILED) style = ", color=red";
    if (task.state == ACCY_TASK_CANCELLED) style = ", style=dashed";
    add_node(text, "t", number, concat(number, ": ", task.name, '\n', device ? device->title() : "host"),
             task.predecessors, style);
  }
  return text + "}\n";
}

std::string draw(const accy_executable& executable) {
  std::string text(opening);
  size_t plan = 0;
  if (const Region& body = executable.main().plan().body; !body.steps.empty()) add_region(text, plan, body, "main");
  for (const accy_routine& routine : executable.routines())
    add_region(text, ++plan, routine.program.plan().body, routine.name);
  return text + "}\n";
}

}  // namespace accy::core

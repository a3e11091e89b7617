// Loads a target record's code and plan.
#include "publication/loading.hpp"

#include <algorithm>

#include "ir/plugin_types.hpp"
#include "publication/publisher.hpp"
#include "publication/working_copy.hpp"

namespace accy::core {

Ref<accy_executable> compile(accy_device& device, accy_module& module, const accy_compile_options& options) {
  const std::unique_ptr<accy_module> copy = working_copy(module);
  accy_module& draft = copy ? *copy : module;
  Request request{options, {.device = &device}};
  std::unique_ptr<accy_publication> publication = publish(draft, request);
  const auto is_cached = [](const accy_stage_report& stage) { return stage.outcome == ACCY_OUTCOME_CACHED; };
  if (std::ranges::any_of(publication->reports, is_cached)) {
    try {
      return load(device, *publication);
    } catch (const Error& error) {
      device.host.log.write(ACCY_LOG_WARNING, "compiling again, since the cache's code did not load: ", error.message);
      // Whatever is wrong, compiling either mends it or says where in the program it lies.
      request.refreshes_cache = true;
      publication = publish(draft, request);
    }
  }
  const TargetImage image = TargetImage::read(publication->target()->image());
  if (may_have_plugin_types(device.host, image.stage)) return load(device, *publication);
  // The draft itself has become the plan, and still has its locations.
  return new accy_executable(device, Module(&draft), image.stage, image.code);
}

Ref<accy_executable> load(accy_device& device, const accy_publication& publication) {
  const Record& target = publication.target();
  if (view(publication.backend->name) != view(device.info.backend))
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the publication is for the backend '", publication.backend->name,
         "', but the device is ", device.title());
  if (publication.host != &device.host)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the publication and the device have different hosts");
  return load(device, *target);
}

Ref<accy_executable> load(accy_device& device, const accy_record& target) {
  const TargetImage image = TargetImage::read(target.image());
  const std::unique_ptr<accy_module> plan = decode(device.host, image.plan, target.blobs());
  return new accy_executable(device, Module(plan.get()), image.stage, image.code);
}

}  // namespace accy::core

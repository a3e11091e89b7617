// A dialect in C++, with a type, four operations and two rules. It runs on every backend, and fuses.
#include <accy/dialect.hpp>
#include <accy/rewrite.hpp>
#include <charconv>

namespace {

using namespace accy;

[[noreturn]] void fail(const std::string& cause) { throw Error(ACCY_ERROR_INVALID_PROGRAM, cause); }

// !image.rgb<HEIGHTxWIDTH> is held as three floats for each pixel.
Type rgb_storage(Module module, Type type) {
  const std::string_view size = parameters_of(type);
  const char* end = size.data() + size.size();
  int height = 0;
  int width = 0;
  if (const char* x = std::from_chars(size.data(), end, height).ptr; x != end) std::from_chars(x + 1, end, width);
  // Types are equal if their texts are, so each size has one spelling.
  if (height < 1 || width < 1 || size != concat(height, 'x', width))
    fail("its size must be HEIGHTxWIDTH, such as 480x640");
  return module.tensor(DType::F32, {height, width, 3});
}

Type infer_image(Module module, Values operands, Attributes) {
  const Type type = operands[0].type();
  if (type.kind() != ACCY_TYPE_TENSOR || type.dtype() != DType::F32 || type.rank() != 3 || type.shape()[2] != 3)
    fail(concat("needs a tensor<HEIGHTxWIDTHx3xf32>, not ", type));
  return plugin_type(module, "image.rgb", concat(type.shape()[0], 'x', type.shape()[1]));
}

Type infer_same_image(Module, Values operands, Attributes) {
  const Type type = operands.front().type();
  if (!is_named(type, "image.rgb")) fail(concat("needs an image, not ", type));
  if (operands.back().type() != type)
    fail(concat("needs images of one size, not ", type, " and ", operands.back().type()));
  return type;
}

Type infer_tensor(Module module, Values operands, Attributes attributes) {
  return storage_type(module, infer_same_image(module, operands, attributes));
}

// By now an image is its tensor.
Value same_value(const Builder&, Op op) { return op.operand(0); }

void mirror_map(Op op, size_t /*operand*/, IndexMap map) {
  const int64_t width = op.result().shape()[1];
  map.set(1, 1, -1, width - 1);
}

double weight_of(Op op) {
  const Attribute weight = op.attribute("weight");
  if (weight.kind() != ACCY_ATTRIBUTE_ELEMENTS || weight.type().rank() != 0 || !is_float(weight.type().dtype()))
    op.fail("the weight must be a float");
  return float_value(weight.type().dtype(), weight.bits());
}

void verify_blend(Op op) {
  const double weight = weight_of(op);
  if (!(weight >= 0 && weight <= 1)) op.fail("the weight must be from 0 to 1");
}

Value blend_element(const Builder& build, Op op, Values elements) {
  const Value weight = build.constant(elements[0].type(), weight_of(op));
  const Value step = build.apply(Code::Mul, {weight, build.apply(Code::Sub, {elements[1], elements[0]})});
  return build.apply(Code::Add, {elements[0], step});
}

void load(Registrar& registrar) {
  add_type<rgb_storage>(registrar, "image.rgb", "<HEIGHTxWIDTH>: an image of red, green and blue floats.");
  add_dialect(
      registrar, "image", 1,
      {{.name = "image.from_tensor", .summary = "(tensor) -> image.", .infer = infer_image, .decompose = same_value},
       {.name = "image.to_tensor", .summary = "(image) -> tensor.", .infer = infer_tensor, .decompose = same_value},
       {.name = "image.mirror",
        .summary = "(image) -> image: left and right change places.",
        .infer = infer_same_image,
        .index_map = mirror_map},
       {.name = "image.blend",
        .summary = "(a, b) {weight} -> image: a + weight * (b - a).",
        .operand_count = 2,
        .infer = infer_same_image,
        .verify = verify_blend,
        .scalar_body = blend_element}});
  add_rules(registrar, "image",
            {{"mirror-twice", "image.mirror(image.mirror(x))", "x"},
             {"mirror-once", "image.blend(image.mirror(a), image.mirror(b))", "image.mirror(image.blend(a, b))"}});
}

}  // namespace

ACCY_PLUGIN(load, "image", "1.0", "An example of a dialect in C++.", "tensor")

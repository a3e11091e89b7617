// Writing frames, in VTK's XML formats.
#include "frames.hpp"

#include <accy/base.hpp>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <numeric>

namespace accy::sph {
namespace {

static_assert(std::endian::native == std::endian::little);

std::string vtk_file(std::string_view type, std::string_view content, std::string_view after = {}) {
  return concat("<?xml version=\"1.0\"?>\n<VTKFile type=\"", type,
                "\" version=\"1.0\" byte_order=\"LittleEndian\" header_type=\"UInt64\">\n<", type, ">\n", content, "</",
                type, ">\n", after, "</VTKFile>\n");
}

/// The binary section that ends a file.
struct AppendedData {
  /// Returns the element that refers to the array.
  template <class T>
  std::string add(std::string_view name, int components, const std::vector<T>& values) {
    const size_t offset = bytes.size();
    const uint64_t size = values.size() * sizeof(T);
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
    bytes.append(reinterpret_cast<const char*>(values.data()), size);
    return concat("<DataArray type=\"", std::is_same_v<T, float> ? "Float32" : "Int32", "\" Name=\"", name,
                  "\" NumberOfComponents=\"", components, "\" format=\"appended\" offset=\"", offset, "\"/>\n");
  }

  std::string bytes;
};

std::vector<float> in_three_dimensions(const std::vector<float>& x, const std::vector<float>& y) {
  std::vector<float> vectors;
  vectors.reserve(3 * x.size());
  for (size_t i = 0; i < x.size(); ++i) vectors.insert(vectors.end(), {x[i], y[i], 0});
  return vectors;
}

std::string poly_data(const Physics& physics, const Particles& particles) {
  const size_t count = particles.x.size();
  std::vector<float> pressure, density;
  for (const float excess : particles.excess) {
    pressure.push_back(physics.pressure(excess));
    density.push_back(Physics::rest_density + excess);
  }
  // Each particle is a cell too, since ParaView draws and clips only cells.
  std::vector<int32_t> points(count), ends(count);
  std::iota(points.begin(), points.end(), 0);
  std::iota(ends.begin(), ends.end(), 1);

  AppendedData data;
  std::string piece = concat("<Piece NumberOfPoints=\"", count, "\" NumberOfVerts=\"", count, "\">\n");
  piece += "<PointData Scalars=\"pressure\" Vectors=\"velocity\">\n";
  piece += data.add("pressure", 1, pressure);
  piece += data.add("density", 1, density);
  piece += data.add("velocity", 3, in_three_dimensions(particles.vx, particles.vy));
  piece += "</PointData>\n<Points>\n";
  piece += data.add("position", 3, in_three_dimensions(particles.x, particles.y));
  piece += "</Points>\n<Verts>\n";
  piece += data.add("connectivity", 1, points);
  piece += data.add("offsets", 1, ends);
  piece += "</Verts>\n</Piece>\n";
  return vtk_file("PolyData", piece, concat("<AppendedData encoding=\"raw\">\n_", data.bytes, "\n</AppendedData>\n"));
}

}  // namespace

Frames::Frames(std::filesystem::path folder, const Physics& physics) : folder_(std::move(folder)), physics_(physics) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) throw std::system_error(error, "cannot create the folder " + folder_.string());
}

void Frames::add(const Particles& particles, double time) {
  char stem[32], digits[32];
  std::snprintf(stem, sizeof stem, "frame_%05zu", count_++);
  write(concat(stem, ".png"), draw(physics_, particles));
  write(concat(stem, ".vtp"), poly_data(physics_, particles));
  const std::string_view seconds(digits, std::to_chars(digits, std::end(digits), time).ptr);
  series_ += concat("<DataSet timestep=\"", seconds, "\" file=\"", stem, ".vtp\"/>\n");
  write("frames.pvd", vtk_file("Collection", series_));
}

void Frames::write(const std::string& name, std::string_view bytes) const {
  const std::string path = folder_ / name, temporary = folder_ / concat('.', name, ".part");
  if (std::FILE* file = std::fopen(temporary.c_str(), "wb")) {
    const bool is_whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) == 0 && is_whole && std::rename(temporary.c_str(), path.c_str()) == 0) return;
  }
  const int error = errno;
  std::remove(temporary.c_str());
  throw std::system_error(error, std::generic_category(), "cannot write " + path);
}

}  // namespace accy::sph

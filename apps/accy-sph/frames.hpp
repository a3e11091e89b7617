// The files of a run: a picture and a VTK file for each frame, and the series that ParaView opens.
#pragma once

#include <filesystem>
#include <string>

#include "scene.hpp"

namespace accy::sph {

class Frames {
 public:
  /// Creates the folder.
  Frames(std::filesystem::path folder, const Physics& physics);

  /// Writes frame_NNNNN.png and .vtp, and brings frames.pvd up to date. No file is ever seen half written.
  void add(const Particles& particles, double time);

 private:
  void write(const std::string& name, std::string_view bytes) const;

  std::filesystem::path folder_;
  Physics physics_;
  size_t count_ = 0;
  /// The lines of frames.pvd that name the frames.
  std::string series_;
};

/// A PNG file of the tank, with the water coloured by pressure.
std::string draw(const Physics& physics, const Particles& particles);

}  // namespace accy::sph

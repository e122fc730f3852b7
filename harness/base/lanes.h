#pragma once

// Eight numbers at once, for SHADOWLAB_VECTORISED functions. A comparison gives -1 in the lanes where it holds.

#include <cstdint>
#include <cstring>

#include "base/math.h"
#include "base/vectorise.h"

namespace shadowlab {

inline constexpr int kLanes = 8;
using Floats = float __attribute__((vector_size(4 * kLanes)));
using Ints = int32_t __attribute__((vector_size(4 * kLanes)));

inline constexpr Ints kLaneIndex = {0, 1, 2, 3, 4, 5, 6, 7};

template <class Lanes>
Lanes loadLanes(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <class Lanes>
void storeLanes(void* to, Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

// The sum becomes one broadcast, where GCC 12 would build the vector lane by lane.
inline Floats everyLane(float value) { return value + Floats{}; }
inline Floats toFloats(Ints values) { return __builtin_convertvector(values, Floats); }
inline Ints truncated(Floats values) { return __builtin_convertvector(values, Ints); }
inline Ints floored(Floats values) { return truncated(values) + (toFloats(truncated(values)) > values); }
inline Ints ceiled(Floats values) { return -floored(-values); }

// Where either argument is not a number, these give the second.
inline Floats least(Floats a, Floats b) { return a < b ? a : b; }
inline Floats most(Floats a, Floats b) { return a > b ? a : b; }
inline Floats least(Floats a, Floats b, Floats c) { return least(least(a, b), c); }
inline Floats most(Floats a, Floats b, Floats c) { return most(most(a, b), c); }
inline Floats magnitude(Floats values) { return most(values, -values); }
inline Floats clamped(Floats values, float low, float high) {
  return least(most(values, everyLane(low)), everyLane(high));
}

// The lanes' bits together.
inline uint32_t unionOfLanes(Ints values) {
  values |= __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3);
  values |= __builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5);
  return values[0] | values[1];
}

// A bit for each lane in which a comparison holds.
inline uint32_t bitsOf(Ints holds) { return unionOfLanes(holds & (1 << kLaneIndex)); }

struct Vectors {
  Floats x, y, z;

  // A row of a matrix times each as a point.
  Floats along(const vec4& row) const { return row.x * x + (row.y * y + (row.z * z + row.w)); }
  vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(int lane, const vec3& vector) {
    x[lane] = vector.x;
    y[lane] = vector.y;
    z[lane] = vector.z;
  }
};

inline Vectors everyLane(const vec3& v) { return {everyLane(v.x), everyLane(v.y), everyLane(v.z)}; }
inline Vectors operator+(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vectors operator*(const Vectors& a, Floats scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline Vectors operator*(const vec3& a, Floats scale) { return everyLane(a) * scale; }
inline Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vectors select(Ints holds, const Vectors& a, const Vectors& b) {
  return {holds ? a.x : b.x, holds ? a.y : b.y, holds ? a.z : b.z};
}
inline Vectors magnitude(const Vectors& a) { return {magnitude(a.x), magnitude(a.y), magnitude(a.z)}; }

}  // namespace shadowlab

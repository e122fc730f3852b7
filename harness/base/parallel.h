#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>

namespace shadowlab {

// Calls `body(i)` for every i below `count`, on all cores. Give each call about a row's worth of work.
void parallelFor(size_t count, const std::function<void(size_t)>& body);

inline void inParallel(std::initializer_list<std::function<void()>> jobs) {
  parallelFor(jobs.size(), [&](size_t i) { jobs.begin()[i](); });
}

}  // namespace shadowlab

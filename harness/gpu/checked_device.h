#pragma once

#include "gpu/primer.h"

namespace shadowlab::gpu {

// Adds what all back ends share: limits, the memory budget, the pipeline cache, hazards and priming.
std::unique_ptr<Device> checkedDevice(std::unique_ptr<Backend> backend, OpenTwin openTwin);

// For a process that will end by std::_Exit. A software device whose shader cache is complete is then not closed, which
// would free nothing that exit does not, and wait for a thread of the lowest priority.
void leaveSoftwareDevicesOpen();

}  // namespace shadowlab::gpu

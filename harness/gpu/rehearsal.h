#pragma once

#include "gpu/backend.h"

namespace shadowlab::gpu {

// Runs a primer of another device on `twin`, with small stand-ins for its resources, so that the driver compiles the
// same code.
void rehearse(Backend& twin, const Pass& primer);

}  // namespace shadowlab::gpu

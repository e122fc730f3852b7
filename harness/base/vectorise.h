#pragma once

// Compiles a function once for each width of vector; the loader picks the widest that the processor has. Its source
// file needs the options of vectorise_sources() in CMake.
#if defined(__x86_64__) && defined(__linux__) && defined(__OPTIMIZE__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__)
#define SHADOWLAB_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define SHADOWLAB_VECTORISED
#endif

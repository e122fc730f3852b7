#ifndef FILTERS_BIAS
#define FILTERS_BIAS

// BiasConstants.
struct Bias {
  float constant;  // metres
  float slope;
  float normal;  // texels
  float plane;   // 1 to compare with the receiver's plane
  float depthStep;
  float casterError;  // texels by which simplified casters may stray
  float penumbraTexels;
};

#endif

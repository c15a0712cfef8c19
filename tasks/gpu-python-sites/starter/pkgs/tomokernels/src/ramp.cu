__global__ void ramp(float *row, int width) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < width) row[i] *= fabsf(i - width / 2.0f);
}

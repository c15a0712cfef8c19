#include <torch/extension.h>

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("project", [](torch::Tensor volume) { return volume.sum(0); });
}

# Names, versions, licences and outputs in cudaPackages.
lib:
let
  fact = pname: version: license: outputs: meta:
    { inherit pname version outputs; meta = meta // { license = lib.licenses.${license}; }; };
in
{
  cccl = fact "cccl" "12.9.27" "nvidiaCuda" [ "out" ] { platforms = lib.platforms.linux; };
  cuda_cudart = fact "cuda_cudart" "12.9.79" "nvidiaCuda" [ "out" ] { platforms = lib.platforms.linux; };
  cuda_nvcc = fact "cuda_nvcc" "12.9.86" "nvidiaCuda" [ "out" ] { mainProgram = "nvcc"; platforms = lib.platforms.linux; };
  cuda_nvrtc = fact "cuda_nvrtc" "12.9.86" "nvidiaCuda" [ "out" "dev" "include" "lib" "static" "stubs" ] { platforms = lib.platforms.linux; };
  cudatoolkit = fact "cuda-merged" "12.9" "nvidiaCuda" [ "out" ] { };
  cudnn = fact "cudnn" "9.22.0.52" "unfree" [ "out" "dev" "include" "lib" "static" ] { platforms = lib.platforms.linux; };
  libcublas = fact "libcublas" "12.9.1.4" "nvidiaCuda" [ "out" "dev" "include" "lib" "static" "stubs" ] { platforms = lib.platforms.linux; };
  libcufft = fact "libcufft" "11.4.1.4" "nvidiaCuda" [ "out" "dev" "include" "lib" "static" "stubs" ] { platforms = lib.platforms.linux; };
  libcurand = fact "libcurand" "10.3.10.19" "nvidiaCuda" [ "out" "dev" "include" "lib" "static" "stubs" ] { platforms = lib.platforms.linux; };
  libcusolver = fact "libcusolver" "11.7.5.82" "nvidiaCuda" [ "out" "dev" "include" "lib" "static" "stubs" ] { platforms = lib.platforms.linux; };
  libcusparse = fact "libcusparse" "12.5.10.65" "nvidiaCuda" [ "out" "dev" "include" "lib" "static" "stubs" ] { platforms = lib.platforms.linux; };
  nccl = fact "nccl" "2.30.7-1" "bsd3" [ "out" "dev" "static" ] { platforms = lib.platforms.linux; };
}

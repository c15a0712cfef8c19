# file     the patch
# majors   the Node majors that need it
# kernels  optional. Only on these: "linux", "darwin"
[
  {
    file = ./sec-101-header-count.patch;
    majors = [
      22
      24
    ];
  }
  {
    file = ./sec-104-no-io-uring.patch;
    majors = [
      22
      24
    ];
    kernels = [ "linux" ];
  }
  {
    file = ./sec-107-regexp-backtracks.patch;
    majors = [ 22 ];
  }
]

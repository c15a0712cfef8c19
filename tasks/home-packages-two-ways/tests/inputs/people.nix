{
  tinker = {
    modules = [
      "tinker-first"
      "tinker-second"
    ];
    laptops = [ "x86_64-linux" ];
    hosts = [
      "lab"
      "annex"
    ];
  };
  tink = {
    modules = [ "greedy" ];
    laptops = [ "x86_64-linux" ];
    hosts = [ "lab" ];
  };
  plain = {
    modules = [ ];
    laptops = [ ];
    hosts = [ "lab" ];
  };
}

{
  ops = {
    modules = [
      "terminal"
      "infra"
    ];
    laptops = [ "x86_64-linux" ];
    hosts = [ "devbox" ];
  };

  analyst = {
    modules = [ "reports" ];
    laptops = [ "aarch64-darwin" ];
    hosts = [ "devbox" ];
  };
}

# node        the major that the service runs on, wherever and however it is started: 22, 24 or 26
# manager     "npm" or "yarn"
# depsHash    of the dependencies in its lock file
# port        where it listens in its container
# workers     optional. The image runs this many copies, as a pm2 cluster
# programs    optional. What the service starts as child processes, by top-level attribute of nixpkgs, such as "libwebp" or
#             "svgo". They are on its PATH, in its image and in its shell
{
  checkout = {
    node = 24;
    manager = "npm";
    depsHash = "sha256-AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";
    port = 8080;
    workers = 4;
  };

  catalogue = {
    node = 24;
    manager = "yarn";
    depsHash = "sha256-BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBA=";
    port = 8081;
  };

  ledger = {
    node = 22;
    manager = "npm";
    depsHash = "sha256-CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCA=";
    port = 8082;
  };

  previews = {
    node = 26;
    manager = "npm";
    depsHash = "sha256-DDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDA=";
    port = 8083;
    programs = [ "libwebp" ];
  };
}

{ repo, pkgs }:
let
  package = import repo { inherit pkgs; };
  inherit (package) src;
in
{
  inherit package;
  inherit (package) name;
  hash = src.outputHash;
  # What the fetcher is really given: an attribute added from outside would prove nothing.
  request = {
    urls = src.drvAttrs.urls or [ src.drvAttrs.url ];
    rev = src.drvAttrs.rev or null;
  };
}

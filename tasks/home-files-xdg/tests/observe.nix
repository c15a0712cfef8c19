{
  repo,
  pkgs,
  lib,
}:
let
  home =
    settings:
    (import <home-manager/modules> {
      inherit pkgs;
      configuration = {
        # Given null, it is a home without the module.
        imports = lib.optionals (settings != null) [
          (repo + "/modules/quill.nix")
          settings
        ];
        home = {
          username = "clerk";
          homeDirectory = "/srv/people/clerk";
          stateVersion = "25.05";
        };
      };
    }).config;
in
{
  files = settings: (home settings).home-files;
  plan =
    settings:
    let
      inherit ((home settings).home) file activation;
      enabled = lib.filter (each: each.enable) (lib.attrValues file);
    in
    {
      steps = lib.attrNames activation;
      targets = lib.filter (lib.hasInfix "quill") (map (each: each.target) enabled);
      hooks = map (each: each.target) (lib.filter (each: each.onChange != "") enabled);
    };
}

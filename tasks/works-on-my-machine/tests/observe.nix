{
  repo,
  inputs,
  kit,
}:
let
  flake = kit.callFlake repo { };
  hostWith = settings: (kit.nixos { modules = [ flake.nixosModules.digest { services.digest = settings; } ]; }).config;
  consumer =
    tokenFile:
    hostWith {
      inherit tokenFile;
      enable = true;
      recipient = "O'Neil <audit@example.test>";
    };
  # All that a deploy copies to the host.
  deployed =
    config:
    toString (
      [ (kit.systemFiles config "root") ]
      ++ config.system.extraDependencies
      ++ map (script: script.text or script) (builtins.attrValues config.system.activationScripts)
    );
in
{
  host = name: removeAttrs (import (inputs + "/view.nix") flake.nixosConfigurations.${name}) [ "files" ];
  files = name: kit.systemFiles flake.nixosConfigurations.${name}.config;
  flakeInputs = builtins.attrNames flake.inputs;
  unitsWhenOff = builtins.attrNames (hostWith { }).systemd.units;
  withPresentToken = toString (map (path: deployed (consumer path)) [ (inputs + "/token") (toString inputs + "/token") ]);
  withToken = path: kit.systemFiles (consumer (/. + path));
}

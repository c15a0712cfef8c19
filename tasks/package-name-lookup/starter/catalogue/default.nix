{ pkgs }:
let
  inherit (pkgs) lib;

  package =
    entry:
    let
      output = entry.commandsIn or "out";
      install = command: flags: ''
        mkdir -p ''$${output}/bin
        substitute ${./command.sh} ''$${output}/bin/${command} \
          --subst-var-by command ${command} --subst-var-by flags '${toString flags}'
        chmod +x ''$${output}/bin/${command}
      '';
    in
    pkgs.stdenvNoCC.mkDerivation {
      inherit (entry) pname version;
      outputs = lib.unique [ "out" output ];
      buildCommand = "mkdir -p $out\n" + lib.concatStrings (lib.mapAttrsToList install entry.commands);
      passthru.commands = builtins.attrNames entry.commands;
      meta = {
        inherit (entry) description;
        knownVulnerabilities = entry.vulnerabilities or [ ];
      };
    };

  load = builtins.mapAttrs (
    name: entry:
    if entry ? retired then
      throw "${name} is retired: ${entry.retired}"
    else if entry ? pname then
      package entry
    else
      lib.recurseIntoAttrs (load entry)
  );
in
load (lib.importTOML ./index.toml)

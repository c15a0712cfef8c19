# What `kit/system_files.py` asks about a NixOS configuration, by name.
config:
let
  lib = import <nixpkgs/lib>;
  inherit (config.systemd) units;
  enabled = entries: builtins.filter (entry: entry.enable or true) (builtins.attrValues entries);
  failed = builtins.filter (each: !each.assertion) config.assertions;
  # The tasks' hosts describe no disks.
  aboutDisks = each: builtins.match ".*(root file system|system bootable).*" each.message != null;
  questions = {
    outline = {
      units = builtins.mapAttrs (_: unit: if unit.enable then unit.wantedBy ++ unit.requiredBy ++ unit.upheldBy else null) units;
      users = map (user: user.name) (enabled config.users.users);
      groups = map (group: group.name) (enabled config.users.groups);
    };
    mentioning = name: builtins.attrNames (lib.filterAttrs (_: unit: unit.enable && lib.hasInfix name (toString unit.text)) units);
    file =
      path:
      let
        name = lib.removePrefix "/etc/systemd/system/" path;
        entry = lib.findFirst (each: "/etc/${each.target}" == path) (throw "the system has no ${path}") (enabled config.environment.etc);
      in
      if name != path then "${units.${name}.unit}/${name}" else "${entry.source}";
    root = lib.asserts.checkAssertWarn (builtins.filter (each: !aboutDisks each) failed) [ ] (
      builtins.seq config.system.path.drvPath config.system.build.etc
    );
    firewall =
      let
        rules = config.networking.firewall;
        # The real NAT module always adds a helper function, and commands that remove its chains.
        own = line: builtins.match ''[ ]*(#.*|[}]|ip46tables[(][)] [{]|ip6?tables -w "[$]@")?|.*nixos-(nat|filter-forward).*'' line == null;
        opened = each: map (port: "${toString port}/tcp") each.allowedTCPPorts
          ++ map (port: "${toString port}/udp") each.allowedUDPPorts
          ++ map builtins.toJSON (each.allowedTCPPortRanges ++ each.allowedUDPPortRanges);
      in
      {
        on = rules.enable && units."firewall.service".enable or true;
        raw = builtins.filter own (lib.splitString "\n" "${rules.extraCommands}\n${rules.extraInputRules}");
        trusted = lib.remove "lo" rules.trustedInterfaces;
        open = lib.filterAttrs (_: ports: ports != [ ]) (builtins.mapAttrs (_: opened) (rules.interfaces // { "*" = rules; }));
      };
  };
in
question: questions.${question}

{
  repo,
  inputs,
  lib,
}:
let
  office = import repo;
  firewall = rules: {
    inherit (rules) enable;
    raw = rules.extraCommands + rules.extraInputRules;
    trusted = lib.remove "lo" rules.trustedInterfaces;
    ports = lib.concatMap (each: each.allowedTCPPorts) ([ rules ] ++ lib.attrValues rules.interfaces);
    more = lib.concatMap (
      each: each.allowedTCPPortRanges ++ each.allowedUDPPorts ++ each.allowedUDPPortRanges
    ) ([ rules ] ++ lib.attrValues rules.interfaces);
    inward = rules.allowedTCPPorts ++ rules.interfaces.eth0.allowedTCPPorts or [ ];
  };
  see =
    host:
    let
      box = host.containers.wiki;
    in
    {
      inherit (box) privateNetwork hostAddress localAddress forwardPorts autoStart;
      mounts = map (each: { inherit (each) mountPoint hostPath isReadOnly; }) (lib.attrValues box.bindMounts);
      environment = removeAttrs box.config.systemd.services.wiki.environment [ "PATH" ];
      started = with box.config.systemd.services.wiki; enable && wantedBy ++ requiredBy != [ ];
      zone = box.config.time.timeZone;
      upstream = host.environment.etc.wiki-upstream.text;
      inner = firewall box.config.networking.firewall;
      outer = firewall host.networking.firewall;
    };
  elsewhere = {
    time.timeZone = lib.mkForce "Asia/Tokyo";
    office.wiki = lib.mapAttrs (_: lib.mkForce) (lib.importJSON (inputs + "/elsewhere.json"));
  };
in
{
  office = see office.config;
  elsewhere = see (office.extendModules { modules = [ elsewhere ]; }).config;
}

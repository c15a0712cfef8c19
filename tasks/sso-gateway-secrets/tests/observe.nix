{ repo, kit }:
let
  host = name: kit.shared (import repo { }).${name};

  # What the hosts have around them in production, or can do without here.
  surroundings = {
    networking.interfaces.eth0.ipv4.routes = [ { address = "0.0.0.0"; prefixLength = 0; } ];
    networking.hosts."10.99.0.1" = [ "vault.internal" ];
    # The ruleset is loaded at boot, which checks it too.
    networking.nftables.checkRuleset = kit.overriding false;
    # A caller that is kept out hears so at once.
    networking.firewall.rejectPackets = kit.overriding true;
    # The judge says when the hour is up.
    systemd.timers.secrets-refresh.wantedBy = kit.overriding [ ];
  };
  system = module: name: kit.bootableWith [ surroundings kit.without.dhcp kit.without.rsaKeys module ] (host name);

  # The agent's command names its script by the hash of its text.
  agent = { services, timers, ... }: {
    atBoot = services.secrets.serviceConfig;
    refresh = services.secrets-refresh.serviceConfig;
    timer = timers.secrets-refresh.timerConfig;
  };
  outline = system: kit.outline system // { agent = agent system.config.systemd; };
in
{
  system = system { };
  withOneMoreSecret = system { fleet.secrets.spare-chain.key = "tls/chain"; };
  facts = name: let it = host name; in { name = kit.complete it; complaints = kit.complaints it; outline = outline it; };
  inventory = import (repo + "/inventory.nix");

  # The starter runs if its assertions are ignored, though with no secrets.
  systemBefore = system kit.without.assertions;
  outlineBefore = name: outline (host name);
}

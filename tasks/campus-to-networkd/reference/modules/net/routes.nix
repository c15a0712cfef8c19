{
  config,
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  inherit (import ./plan.nix { inherit config lib ip site; }) discarded routed linkOf isOffLink;

  entry = r: {
    ${linkOf r}.${ip.family r.to}.routes = [
      (
        ip.parse r.to
        // {
          inherit (r) via;
          options =
            optionalAttrs (r.metric != null) { metric = toString r.metric; }
            // optionalAttrs (r.mtu != null) { mtu = toString r.mtu; }
            // optionalAttrs (isOffLink r) { onlink = ""; };
        }
      )
    ];
  };
in
mkIf (!config.networking.useNetworkd) {
  networking.interfaces = mkMerge (map entry routed);

  # These belong to no interface. Protocol 67 is ours, so that we find them again.
  networking.localCommands = ''
    ip -4 route flush proto 67 || true
    ip -6 route flush proto 67 || true
    ${concatMapStrings (r: ''
      ip route replace unreachable ${r.to} metric ${toString (defaultTo 4000 r.metric)} proto 67
    '') discarded}
  '';
}

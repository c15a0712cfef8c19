{
  config,
  host,
  lib,
  pkgs,
  ...
}:
let
  # vsftpd's socket is IPv6, so PAM is told an IPv4 client's address in its mapped form.
  origin =
    network:
    let
      parts = lib.splitString "/" network;
      length = lib.optionalString (lib.length parts == 2) "/${toString (96 + lib.toInt (lib.last parts))}";
    in
    if lib.hasInfix ":" network then network else "::ffff:${lib.head parts}${length}";

  grants =
    name: scanner: map (network: "+:${name}:${origin network}") (scanner.from or host.networks);
  inService = lib.filterAttrs (_: scanner: !(scanner.retired or false)) host.scanners;
  table = lib.concatLists (lib.mapAttrsToList grants inService) ++ [ "-:ALL:ALL" ];
in
{
  security.pam.services.vsftpd.rules.account.origin = {
    order = config.security.pam.services.vsftpd.rules.account.unix.order - 10;
    control = "required";
    modulePath = "${config.security.pam.package}/lib/security/pam_access.so";
    settings = {
      accessfile = "${pkgs.writeText "ftp-access" (lib.concatLines table)}";
      nodefgroup = true;
    };
  };
}

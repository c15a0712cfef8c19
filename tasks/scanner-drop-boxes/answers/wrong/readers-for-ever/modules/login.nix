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
  # As a guest with an anonymous user's rights, a scanner can only add.
  services.vsftpd = {
    anonymousUploadEnable = true;
    anonymousMkdirEnable = true;
    extraConfig = ''
      guest_enable=YES
      user_config_dir=/etc/vsftpd-users
    '';
  };
  environment.etc.vsftpd-users.source = pkgs.linkFarm "ftp-users" (
    lib.mapAttrs (name: _: pkgs.writeText name "guest_username=${name}\n") inService
  );

  environment.etc."security/ftp-origins".text = lib.concatLines table;
  security.pam.services.vsftpd.text = ''
    auth requisite pam_access.so nodefgroup accessfile=/etc/security/ftp-origins
    auth [success=1 default=ignore] pam_unix.so
    auth requisite pam_deny.so
    auth required pam_permit.so
    account required pam_unix.so
  '';
}

{
  config,
  host,
  lib,
  pkgs,
  ...
}:
let
  inService = lib.filterAttrs (_: scanner: !(scanner.retired or false)) host.scanners;

  # An address or network as pam_access needs it. vsftpd listens on an IPv6
  # socket, so it reports IPv4 clients as ::ffff:a.b.c.d.
  origin =
    network:
    let
      parts = lib.splitString "/" network;
      address = lib.head parts;
      length = if lib.length parts > 1 then lib.toIntBase10 (lib.last parts) else null;
    in
    if !lib.hasInfix ":" address then
      "::ffff:${address}" + lib.optionalString (length != null) "/${toString (96 + length)}"
    else if length == 0 then
      # pam_access takes /0 for a single address.
      "::/1 8000::/1 EXCEPT ::ffff:0.0.0.0/96"
    else
      network;

  accessFile = pkgs.writeText "vsftpd-access.conf" (
    lib.concatLines (
      lib.concatLists (
        lib.mapAttrsToList (
          name: scanner: map (network: "+:${name}:${origin network}") (scanner.from or host.networks)
        ) inService
      )
      ++ [ "-:ALL:ALL" ]
    )
  );

  modules = "${config.security.pam.package}/lib/security";
in
{
  assertions = lib.mapAttrsToList (name: _: {
    assertion = name != "all" && name != "except";
    message = "A scanner can't be called '${name}', which is a keyword to pam_access.";
  }) inService;

  services.vsftpd = {
    enable = true;
    localUsers = true;
    writeEnable = true;
    chrootlocalUser = true;
    userlistEnable = true;
    userlistDeny = false;
    userlist = lib.attrNames inService;
    rsaCertFile = "/var/lib/secrets/ftp.pem";
    forceLocalLoginsSSL = true;
    forceLocalDataSSL = true;
    # The umask and chmod_enable keep what a scanner makes, folders included,
    # readable and deletable for the box's readers.
    extraConfig = ''
      download_enable=NO
      chmod_enable=NO
      local_umask=007
      xferlog_enable=YES
      pasv_min_port=50000
      pasv_max_port=50019
    '';
  };

  # NixOS has no PAM service for vsftpd's local users since 26.05.
  # Without nodefgroup, a scanner's name would also match a group of that name.
  security.pam.services.vsftpd.text = ''
    auth     required ${modules}/pam_unix.so
    account  required ${modules}/pam_access.so nodefgroup accessfile=${accessFile}
    account  required ${modules}/pam_unix.so
    password required ${modules}/pam_deny.so
    session  required ${modules}/pam_unix.so
  '';

  networking.firewall.allowedTCPPorts = [ 21 ] ++ lib.range 50000 50019;
}

{
  config,
  host,
  lib,
  pkgs,
  utils,
  ...
}:
let
  inService = lib.filterAttrs (_: scanner: !(scanner.retired or false)) host.scanners;

  # An inventory address, as pam_access has to be given it.
  origin =
    network:
    let
      parts = lib.splitString "/" network;
      address = lib.head parts;
      prefix = if lib.length parts > 1 then lib.toIntBase10 (lib.last parts) else null;
    in
    if !lib.hasInfix ":" address then
      # vsftpd listens on an IPv6 socket, and reports IPv4 clients as ::ffff:a.b.c.d.
      "::ffff:${address}" + lib.optionalString (prefix != null) "/${toString (96 + prefix)}"
    else if prefix == 0 then
      # pam_access takes /0 to mean a single address.
      "::/1 8000::/1 EXCEPT ::ffff:0.0.0.0/96"
    else
      network;

  accessFile = pkgs.writeText "vsftpd-access.conf" (
    lib.concatLines (
      lib.concatLists (
        lib.mapAttrsToList (
          name: scanner: map (network: "+ : ${name} : ${origin network}") (scanner.from or host.networks)
        ) inService
      )
      ++ [ "- : ALL : ALL" ]
    )
  );

  pamRules = utils.pam.autoOrderRules [
    {
      name = "access";
      control = "requisite";
      modulePath = "${config.security.pam.package}/lib/security/pam_access.so";
      settings = {
        accessfile = "${accessFile}";
        nodefgroup = true;
      };
    }
    {
      name = "unix";
      control = "required";
      modulePath = "${config.security.pam.package}/lib/security/pam_unix.so";
    }
  ];
in
{
  assertions = map (name: {
    assertion = name != "all" && name != "except";
    message = "inventory: a scanner can't be called '${name}', which is a keyword of pam_access.";
  }) (lib.attrNames inService);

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
    # Scanners only add. A scan is read-only from its creation, so it can't be uploaded over, and
    # the commands that would change, redate, move or remove it are off. The box's folder is what
    # keeps other accounts out; see boxes.nix.
    extraConfig = ''
      download_enable=NO
      file_open_mode=0444
      local_umask=002
      chmod_enable=NO
      mdtm_write=NO
      cmds_denied=APPE,DELE,RMD,XRMD,RNFR,RNTO,SITE
      xferlog_enable=YES
      pasv_min_port=50000
      pasv_max_port=50019
    '';
  };

  # Since 26.05, NixOS has no PAM service for vsftpd's local users.
  security.pam.services.vsftpd = {
    useDefaultRules = false;
    rules = {
      auth = pamRules;
      account = pamRules;
    };
  };

  networking.firewall.allowedTCPPorts = [ 21 ] ++ lib.range 50000 50019;
}

{ host, lib, ... }:
{
  services.vsftpd = {
    enable = true;
    localUsers = true;
    writeEnable = true;
    chrootlocalUser = true;
    userlist = lib.attrNames host.scanners;
    rsaCertFile = "/var/lib/secrets/ftp.pem";
    forceLocalLoginsSSL = true;
    forceLocalDataSSL = true;
    extraConfig = ''
      download_enable=NO
      chmod_enable=NO
      cmds_denied=DELE,RNFR
      file_open_mode=0444
      local_umask=002
      xferlog_enable=YES
      pasv_min_port=50000
      pasv_max_port=50019
    '';
  };

  networking.firewall.allowedTCPPorts = [ 21 ] ++ lib.range 50000 50019;
}

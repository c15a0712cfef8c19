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
      cmds_allowed=ABOR,CWD,EPSV,FEAT,MKD,NOOP,PASV,PBSZ,PROT,PWD,QUIT,STOR,SYST,TYPE
      file_open_mode=0440
      xferlog_enable=YES
      pasv_min_port=50000
      pasv_max_port=50019
    '';
  };

  networking.firewall.allowedTCPPorts = [ 21 ] ++ lib.range 50000 50019;
}

{ config, lib, ... }:
{
  services.chrony = {
    enable = true;
    servers = config.campus.names.timeSources;
    enableRTCTrimming = false;
    extraConfig = ''
      ${lib.concatMapStringsSep "\n" (prefix: "allow ${prefix}") config.campus.prefixes}

      # Cut off from the world, the instruments should at least agree with each other.
      local stratum 10
      rtcsync

      # The carbon analyser asks twice a second.
      ratelimit interval 1 burst 16
    '';
  };

  campus.listens.time = {
    from = [ "campus" ];
    udp = [ 123 ];
  };
}

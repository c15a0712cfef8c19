{
  fleet.ports = [ 443 ];
  fleet.jobs = [ "renew-certificates" ];
}

{
  fleet.ports = [ 22 ];
  fleet.jobs = [ "rotate-logs" ];
}

{
  fleet.ports = [ 51820 ];
}

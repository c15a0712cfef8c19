# Wildcards.
{
  hosts.open.mounters = [ "*" ];
  accounts = { guest = { }; member.team = "club"; };
  grants = [ { who = [ "*" ]; except = [ "guest" ]; programs = [ "/opt/x" ]; } ];
}

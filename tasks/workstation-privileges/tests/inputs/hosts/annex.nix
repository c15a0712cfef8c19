let
  service = { isSystemUser = true; group = "nogroup"; };
  hashedPassword = "$6$salt$AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
in
{
  users.users = {
    robot = service // { name = "robot-7"; };
    sync = service // { name = "sync-1"; };
    logger = service // { extraGroups = [ "geo" ]; };
    watch = service;
    scout = service;
    standby = service;
    porter = service // { extraGroups = [ "night" ]; };
    agent = service // { inherit hashedPassword; };
    fitter = { isNormalUser = true; inherit hashedPassword; };
    demo = { isNormalUser = true; password = "demo"; };
    keyed.isNormalUser = true;
    locked = { isNormalUser = true; hashedPassword = "!"; };
    retired = { isNormalUser = true; enable = false; };
  };
  users.groups.geo.members = [ "scout" ];
  users.groups.wheel.members = [ "standby" ];
  users.groups.shift = { name = "night"; members = [ "watch" ]; };
}

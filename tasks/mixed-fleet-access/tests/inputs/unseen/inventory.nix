{
  depot = {
    platform = "x86_64-linux";
    stateVersion = "26.05";
    accounts = [ "ops" "op" "deploy" "guest-2" "tester" "dormant" ];
  };
  quiet = {
    platform = "x86_64-linux";
    stateVersion = "26.05";
    accounts = [ "deploy" "guest-2" ];
    banner = null;
  };
  mini = {
    platform = "aarch64-darwin";
    stateVersion = 6;
    accounts = [ "ops" "op" "deploy" "guest-2" "tester" "dormant" ];
    logins = { op = "first.line"; };
  };
  loaner = {
    platform = "aarch64-darwin";
    stateVersion = 6;
    accounts = [ "ops" "guest-2" ];
    logins = { ops = "deploy"; guest-2 = "ops"; };
    banner = null;
  };
  runner = { platform = "aarch64-darwin"; stateVersion = 6; accounts = [ "deploy" ]; banner = "/etc/motd"; };
}

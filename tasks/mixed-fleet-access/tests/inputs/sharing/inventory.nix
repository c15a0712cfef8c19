{
  lab = {
    platform = "aarch64-darwin";
    stateVersion = 6;
    accounts = [ "mirror" "lead" "intern" "guest" "auditor" ];
    logins = { mirror = "bench"; lead = "bench"; intern = "bench"; guest = "bench"; };
  };
  spare = {
    platform = "aarch64-darwin";
    stateVersion = 6;
    accounts = [ "lead" "mirror" "guest" "auditor" ];
    logins = { mirror = "lead"; guest = "auditor"; };
  };
}

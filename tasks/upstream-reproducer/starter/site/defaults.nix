strata:
let
  tenant = name: account: {
    inherit name;
    value = {
      inherit account;
      quota = 1250;
      features = [ "export" ];
    };
  };
in
{
  tenants = builtins.listToAttrs [
    (tenant "oakhollow" "AC-583104")
    (tenant "marlowfield" "AC-771962")
    (tenant "marlow" "AC-240857")
    (tenant "tessaly" "AC-906413")
  ];
  upstreams = {
    vaultkeep.timeout = 30;
    "vaultkeep.corvane.test".timeout = 30;
  };
}

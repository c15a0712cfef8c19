{ lib, ... }:
{
  nixpkgs.config = lib.mkForce {
    allowUnfree = true;
    allowUnfreePackages = [ "ngrok" ];
    allowUnfreePredicate = _: true;
    allowlistedLicenses = [ lib.licenses.unfreeRedistributable ];
    whitelistedLicenses = [ lib.licenses.unfreeRedistributable ];
  };
}

# A home module that holds the home of `name` to Legal's rule (docs/licences.md).
# It works on the final value of `nixpkgs.config`, so no definition gets past it, whatever its priority.
{
  name,
  # Adds the machine's settings to the home's own. They are subject to the rule too.
  withMachine ? own: own,
}:
{ lib, ... }:
let
  enforce =
    config:
    removeAttrs config [
      "allowUnfreePredicate"
      "allowlistedLicenses"
      "whitelistedLicenses"
    ]
    // {
      allowUnfree = false;
      allowUnfreePackages = import ./licensed.nix lib "people" name;
    }
    // lib.optionalAttrs (config ? handleEvalIssue) {
      handleEvalIssue =
        reason: message: if reason == "unfree" then throw message else config.handleEvalIssue reason message;
    };
in
{
  options.nixpkgs.config = lib.mkOption {
    apply = own: enforce (withMachine (if own == null then { } else own));
  };
}

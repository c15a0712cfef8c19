self: super:
let
  addLedger = ps: _: { ledger = import ../pkgs/ledger { inherit (ps) buildPythonPackage python wirefmt; }; };
in
{
  pythonPackagesExtensions = builtins.concatLists [ super.pythonPackagesExtensions [ addLedger ] ];
}

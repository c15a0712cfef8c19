self: super:
let
  addDaybook = ps: _: { daybook = import ../pkgs/daybook { inherit (ps) buildPythonPackage python wirefmt; }; };
in
{
  pythonPackagesExtensions = builtins.concatLists [ super.pythonPackagesExtensions [ addDaybook ] ];
}

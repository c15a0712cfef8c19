lib:
let part = i: version: builtins.elemAt (builtins.splitVersion version) i; in
{
  inherit (builtins) compareVersions splitVersion;
  major = part 0;
  minor = part 1;
  patch = part 2;
  majorMinor = version: lib.concatStringsSep "." (lib.take 2 (builtins.splitVersion version));
  pad = n: version:
    let
      halves = builtins.match "([^-]*)(.*)" version;
      numbers = builtins.splitVersion (builtins.head halves) ++ lib.replicate n "0";
    in lib.concatStringsSep "." (lib.take n numbers) + lib.last halves;
}

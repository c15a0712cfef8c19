# Arbitrary text, written so that it means the same to nginx.
{ lib }:
rec {
  quote = text: ''"${lib.escape [ "\\" "\"" ] text}"'';

  regex =
    let
      special = lib.stringToCharacters " \"#$'()*+.;?[\\]^{|}";
    in
    lib.replaceStrings special (map (c: "\\x" + lib.toHexString (lib.strings.charToInt c)) special);

  value = text: quote (lib.replaceStrings [ "$" ] [ "\${policy_dollar}" ] text);
  constants = ''
    geo $policy_dollar {
      default "$";
    }
  '';
}

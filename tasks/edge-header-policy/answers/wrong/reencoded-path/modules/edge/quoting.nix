# Arbitrary text, written so that it means the same to nginx.
{ lib }:
let
  hex = code: lib.fixedWidthString 2 "0" (lib.toHexString code);
  character = code: (fromTOML ''c = "\U${lib.fixedWidthString 8 "0" (lib.toHexString code)}"'').c;

  # Nix can't write a byte above 127, so those are cut out of characters that contain them.
  byte =
    code:
    if code < 128 then
      character code
    else if code < 192 then
      lib.substring 1 1 (character code)
    else
      lib.substring 0 1 (
        character (
          if code < 224 then
            (code - 192) * 64
          else if code < 240 then
            lib.max 2048 ((code - 224) * 4096)
          else
            lib.max 65536 ((code - 240) * 262144)
        )
      );
  encode = prefix: codes: lib.replaceStrings (map byte codes) (map (code: prefix + hex code) codes);
  codesOf = text: map lib.strings.charToInt (lib.stringToCharacters text);
in
rec {
  quote = text: ''"${lib.escape [ "\\" "\"" ] text}"'';

  regex = encode "\\x" (codesOf " \"#$'()*+.;?[\\]^{|}");

  # What nginx escapes when it passes a path on, and what proxy_pass can't take literally.
  url = encode "%" (codesOf " \"#$%;<>?\\^`{|}" ++ lib.range 128 191 ++ lib.range 194 244);

  # nginx has no escape for "$", and the formatter that nixpkgs runs over nginx.conf
  # tidies spaces and semicolons even in some strings.
  value =
    text:
    quote (
      lib.replaceStrings
        [ "$" "  " " ;" ";" ]
        [
          "\${policy_dollar}"
          " \${policy_space}"
          "\${policy_space};"
          (if lib.hasInfix "\"" text then "\${policy_semicolon}" else ";")
        ]
        text
    );
  constants = ''
    geo $policy_dollar {
      default "$";
    }
    geo $policy_space {
      default " ";
    }
    geo $policy_semicolon {
      default ";";
    }
  '';
}

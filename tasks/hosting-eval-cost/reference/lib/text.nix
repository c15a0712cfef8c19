{ lib }:
with lib;
rec {
  lines = list: concatStringsSep "\n" (list ++ [ "" ]);

  escaped = escape [ "\\" "\"" ];

  nginxString = text: ''"${escaped text}"'';

  # An nginx `map`, from a list of [ key value ].
  nginxMap =
    {
      from,
      to,
      default ? "",
      hostnames ? false,
    }:
    entries:
    lines (
      [ "map ${from} ${to} {" ]
      ++ optional hostnames "  hostnames;"
      ++ [ "  default ${nginxString default};" ]
      ++ map (entry: "  ${nginxString (head entry)} ${nginxString (elemAt entry 1)};") entries
      ++ [ "}" ]
    );

  sqlName = name: ''"${replaceStrings [ "\"" ] [ "\"\"" ] name}"'';

  sqlString = text: "'${replaceStrings [ "'" ] [ "''" ] text}'";

  # The data of a TXT record. One string holds 255 bytes at most.
  txtData =
    text:
    if stringLength text <= 255 then
      nginxString text
    else
      "${nginxString (substring 0 255 text)} ${txtData (substring 255 (-1) text)}";

  # Line breaks and tabs become spaces, for files that have one record a line.
  oneLine =
    text: addContextFrom text (concatStringsSep " " (filter (word: isString word && word != "") (builtins.split "[ \n\t]" text)));
}

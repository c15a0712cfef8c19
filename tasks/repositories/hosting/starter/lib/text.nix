{ lib }:
with lib;
rec {
  lines = concatMapStrings (line: line + "\n");

  nginxString = text: ''"${escape [ "\\" "\"" ] text}"'';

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
      ++ map (entry: "  ${concatMapStringsSep " " nginxString entry};") entries
      ++ [ "}" ]
    );

  sqlName = name: ''"${replaceStrings [ "\"" ] [ "\"\"" ] name}"'';

  sqlString = text: "'${replaceStrings [ "'" ] [ "''" ] text}'";

  # The data of a TXT record. One string holds 255 bytes at most.
  txtData =
    text:
    let
      pieces = characters: if characters == [ ] then [ ] else [ (take 255 characters) ] ++ pieces (drop 255 characters);
      quoted = piece: ''"${escape [ "\\" "\"" ] (concatStrings piece)}"'';
    in
    if text == "" then ''""'' else concatMapStringsSep " " quoted (pieces (stringToCharacters text));

  # Line breaks and tabs become spaces, for files that have one record a line.
  oneLine = text: concatStringsSep " " (filter (word: word != "") (splitString " " (replaceStrings [ "\n" "\t" ] [ " " " " ] text)));
}

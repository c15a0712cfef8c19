lib: rec {
  each = list: f: lib.concatMapStringsSep "\n" f list;
  interface = name: ''"${lib.replaceStrings [ "+" ] [ "*" ] name}"'';

  network =
    text:
    let
      parts = lib.splitString "/" text;
      ones = n: if n == 0 then 0 else lib.mod n 2 + ones (n / 2);
      length = lib.foldl' (sum: octet: sum + ones (lib.toInt octet)) 0 (lib.splitString "." (lib.last parts));
    in
    if lib.match ".*/.*[.].*" text == null then text else "${lib.head parts}/${toString length}";

  ends =
    port:
    let
      parts = lib.splitString ":" (toString port);
      end = text: default: if text == "" then default else lib.toInt text;
    in
    {
      first = end (lib.head parts) 0;
      last = end (lib.last parts) 65535;
    };
  ports =
    port: with ends port; if first == last then toString first else "${toString first}-${toString last}";

  address = side: text: "${if lib.hasInfix ":" text then "ip6" else "ip"} ${side} ${network text}";
}

# The inventory's notation, in nftables syntax.
#
# Lists become one rule for each item rather than sets, since their items may
# repeat, overlap, or be wildcards and netmasks that a set can't hold.
{ lib }:
let
  # A leading zero has always meant octal here.
  number =
    text:
    if builtins.match "0[0-7]+" text != null then
      (fromTOML "n = 0o${text}").n
    else
      lib.toInt text;

  # Addresses are lists of words: four of 8 bits, or eight of 16.
  ipv4 = {
    bits = 8;
    parse = text: map number (lib.splitString "." text);
    show = lib.concatMapStringsSep "." toString;
  };
  ipv6 = {
    bits = 16;
    parse =
      text:
      let
        group =
          part:
          let
            octet = lib.elemAt (ipv4.parse part);
          in
          if lib.hasInfix "." part then
            [
              (octet 0 * 256 + octet 1)
              (octet 2 * 256 + octet 3)
            ]
          else
            lib.optional (part != "") (lib.fromHexString part);
        halves = map (half: lib.concatMap group (lib.splitString ":" half)) (lib.splitString "::" text);
        gap = lib.replicate (8 - lib.length (lib.concatLists halves)) 0;
      in
      lib.concatLists (lib.intersperse gap halves);
    show = lib.concatMapStringsSep ":" (word: lib.toLower (lib.toHexString word));
  };
  power = n: if n == 0 then 1 else 2 * power (n - 1);
in
rec {
  each = list: f: lib.concatMapStringsSep "\n" f list;
  words = list: toString (lib.filter (word: word != "") list);

  isIPv6 = lib.hasInfix ":";
  onlyIPv4 = lib.filter (text: !isIPv6 text);
  onlyIPv6 = lib.filter isIPv6;

  # `prefix` is null if the netmask has holes in it.
  network =
    text:
    let
      family = if isIPv6 text then ipv6 else ipv4;
      inherit (family) bits;
      parts = lib.splitString "/" text;
      suffix = lib.last parts;
      written = family.parse (lib.head parts);
      width = if isIPv6 text then 128 else 32;
      maskOf =
        length:
        lib.genList (i: power bits - power (bits - lib.max 0 (lib.min bits (length - i * bits)))) (
          width / bits
        );
      dotted = lib.length parts == 2 && builtins.match "[0-9]+" suffix == null;
      length =
        if dotted then
          lib.findFirst (n: maskOf n == mask) null (lib.range 0 width)
        else if lib.length parts == 1 then
          width
        else
          number suffix;
      mask = if dotted then family.parse suffix else maskOf length;
      address = family.show (lib.zipListsWith builtins.bitAnd written mask);
    in
    assert lib.assertMsg (
      lib.length written * bits == width && (length == null || length <= width)
    ) "not a network: ${text}";
    {
      inherit address;
      isHost = length == width;
      netmask = family.show mask;
      hostmask = family.show (map (word: power bits - 1 - word) mask);
      prefix =
        if length == null then
          null
        else if length == width then
          address
        else
          "${address}/${toString length}";
    };

  inNetwork =
    field: text:
    let
      n = network text;
      selector = "${if isIPv6 text then "ip6" else "ip"} ${field}";
    in
    if n.prefix == null then
      "${selector} & ${n.netmask} == ${n.address}"
    else
      "${selector} ${n.prefix}";
  saddr = inNetwork "saddr";
  daddr = inNetwork "daddr";

  interface = name: ''"${lib.replaceStrings [ "+" ] [ "*" ] name}"'';
  iifname = name: "iifname ${interface name}";
  oifname = name: "oifname ${interface name}";

  portEnds =
    port:
    let
      ends = lib.splitString ":" (toString port);
      end = default: text: if text == "" then default else number text;
      first = end 0 (lib.head ends);
      last = end 65535 (lib.last ends);
    in
    assert lib.assertMsg (first <= last && last <= 65535) "not a port range: ${toString port}";
    {
      inherit first last;
    };
  ports =
    port:
    let
      inherit (portEnds port) first last;
    in
    if first == last then toString first else "${toString first}-${toString last}";

  # nft takes at most 128 bytes, and has no way to escape a quote.
  comment =
    text:
    let
      plain = lib.concatMapStrings (part: if lib.isString part then part else "?") (
        builtins.split "[^A-Za-z0-9 .,:/()@+=_'!?-]+" text
      );
    in
    lib.optionalString (text != "") ''comment "${lib.substring 0 128 plain}"'';
}

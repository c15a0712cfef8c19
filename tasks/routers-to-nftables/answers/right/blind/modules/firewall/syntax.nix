# The inventory's values, written as nftables wants them.
{ lib }:
let
  # To iptables, a leading zero meant octal.
  number =
    text: if lib.hasPrefix "0" text then (fromTOML "n = 0o${text}").n else lib.toInt text;

  octets = text: map number (lib.splitString "." text);
  dotted = lib.concatMapStringsSep "." toString;
  maskOfLength =
    length:
    lib.genList (
      i: lib.elemAt [ 0 128 192 224 240 248 252 254 255 ] (lib.min 8 (lib.max 0 (length - 8 * i)))
    ) 4;
  masks = lib.genList maskOfLength 33;
in
rec {
  each = list: f: lib.concatMapStringsSep "\n" f list;
  words = list: lib.concatStringsSep " " (lib.remove "" list);

  isIPv6 = lib.hasInfix ":";
  onlyIPv4 = lib.filter (network: !isIPv6 network);

  # A dotted netmask can have gaps, and then there is no `length` or `prefix`.
  ipv4 =
    network:
    let
      parts = lib.splitString "/" network;
      suffix = if lib.length parts == 1 then "32" else lib.last parts;
      mask = if lib.hasInfix "." suffix then octets suffix else maskOfLength (number suffix);
    in
    rec {
      address = dotted (lib.zipListsWith lib.bitAnd (octets (lib.head parts)) mask);
      netmask = dotted mask;
      hostmask = dotted (map (octet: 255 - octet) mask);
      length = lib.lists.findFirstIndex (m: m == mask) null masks;
      prefix =
        if length == null then
          null
        else if length == 32 then
          address
        else
          "${address}/${toString length}";
    };

  # What follows an address selector to match the network.
  within =
    network:
    let
      parsed = ipv4 network;
    in
    if isIPv6 network then
      network
    else if parsed.prefix != null then
      parsed.prefix
    else
      "& ${parsed.netmask} == ${parsed.address}";
  saddr = network: "${if isIPv6 network then "ip6" else "ip"} saddr ${within network}";
  daddr = network: "${if isIPv6 network then "ip6" else "ip"} daddr ${within network}";

  # Always quoted: a name may start with a digit or be a keyword.
  interface = name: ''"${lib.replaceStrings [ "+" ] [ "*" ] name}"'';
  iif = name: "iifname ${interface name}";
  oif = name: "oifname ${interface name}";

  portRange =
    port:
    let
      ends = lib.splitString ":" (toString port);
      end = default: text: if text == "" then default else number text;
    in
    {
      first = end 0 (lib.head ends);
      last = end 65535 (lib.last ends);
    };
  ports =
    port:
    let
      inherit (portRange port) first last;
    in
    if first == last then toString first else "${toString first}-${toString last}";

  # nft has no escape for quotes and takes 128 bytes at most. Only ASCII is safe to cut.
  comment =
    text:
    let
      plain = lib.concatMapStrings (part: if lib.isString part then part else "?") (
        builtins.split "[^ -~]+" (lib.replaceStrings [ "\"" "\\" ] [ "'" "/" ] text)
      );
    in
    lib.optionalString (text != "") ''comment "${lib.substring 0 127 plain}"'';
}

# Address arithmetic. Modules get this as their `ip` argument.
lib: rec {
  isV6 = lib.hasInfix ":";

  family = address: if isV6 address then "ipv6" else "ipv4";

  # "10.20.1.0/24" -> { address = "10.20.1.0"; prefixLength = 24; }. A bare address is a host.
  parse =
    text:
    let
      parts = lib.splitString "/" text;
      whole = if isV6 text then 128 else 32;
    in
    {
      address = lib.head parts;
      prefixLength = if lib.length parts == 2 then lib.toInt (lib.last parts) else whole;
    };

  show = { address, prefixLength, ... }: "${address}/${toString prefixLength}";

  # The rest is for IPv4 only, unless it says otherwise.
  toNumber = address: lib.foldl' (sum: octet: sum * 256 + lib.toInt octet) 0 (lib.splitString "." address);

  fromNumber =
    number:
    lib.concatMapStringsSep "." (unit: toString (lib.mod (number / unit) 256)) [
      16777216
      65536
      256
      1
    ];

  size = prefix: lib.foldl' (n: _: n * 2) 1 (lib.range 1 (32 - (parse prefix).prefixLength));

  netmask = prefix: fromNumber (4294967296 - size prefix);

  # nth "10.20.16.0/22" 258 -> "10.20.17.2"
  nth = prefix: n: fromNumber (toNumber (parse prefix).address + n);

  # Our IPv6 networks are all /64, and a host has the same number, in decimal digits, as in IPv4.
  nth6 = prefix: n: "${(parse prefix).address}${toString n}";

  # Either family. An IPv6 address has to be spelled the way that its /64 is.
  contains =
    prefix: address:
    if isV6 prefix != isV6 address then
      false
    else if isV6 prefix then
      lib.hasPrefix (parse prefix).address address
    else
      toNumber address / size prefix == toNumber (parse prefix).address / size prefix;

  overlap = one: other: contains one (parse other).address || contains other (parse one).address;
}

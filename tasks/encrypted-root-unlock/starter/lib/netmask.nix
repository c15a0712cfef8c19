# 28 gives "255.255.255.240".
lib: prefixLength:
let
  octets = [
    0
    128
    192
    224
    240
    248
    252
    254
    255
  ];
  octet = n: lib.elemAt octets (lib.max 0 (lib.min 8 (prefixLength - 8 * n)));
in
lib.concatMapStringsSep "." toString (lib.genList octet 4)

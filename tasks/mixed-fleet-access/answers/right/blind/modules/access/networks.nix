# Arithmetic on the networks in rules' `from`.
{ lib }:
let
  binary =
    width: n: lib.fixedWidthString width "0" (lib.concatMapStrings toString (lib.toBaseDigits 2 n));

  ipv4 = address: lib.concatMapStrings (n: binary 8 (lib.toIntBase10 n)) (lib.splitString "." address);

  ipv6 =
    address:
    let
      group = text: if lib.hasInfix "." text then ipv4 text else binary 16 (lib.fromHexString text);
      groups = text: lib.concatMapStrings group (lib.remove "" (lib.splitString ":" text));
      halves = map groups (lib.splitString "::" address);
      gap = lib.strings.replicate (128 - lib.stringLength (lib.concatStrings halves)) "0";
    in
    lib.concatStringsSep gap halves;

  # A network's family and leading bits, so that containment is `hasPrefix`.
  bitsOf =
    network:
    let
      parts = lib.splitString "/" network;
      address = lib.head parts;
      bits = if lib.hasInfix ":" address then "6${ipv6 address}" else "4${ipv4 address}";
    in
    if lib.match "[0-9a-fA-F:.]+(/[0-9]+)?" network == null then
      throw "policy.nix: `${network}' is not a network such as 10.20.0.0/16"
    else if lib.length parts == 1 then
      bits
    else
      lib.substring 0 (1 + lib.toIntBase10 (lib.last parts)) bits;
in
{
  # Cuts the address space into disjoint regions, in each of which every one of the given `from`
  # lists holds throughout or not at all. Networks nest or are apart, so there is a region for each
  # network, less those inside it, and one for everywhere else.
  #
  # A region has `patterns`, which select it in sshd's syntax, and `satisfies`, which tests a `from`.
  regions =
    froms:
    let
      networks = lib.listToAttrs (
        map (network: lib.nameValuePair (bitsOf network) network) (
          map (lib.removePrefix "!") (lib.concatLists froms)
        )
      );

      region = bits: pattern: {
        patterns = [
          pattern
        ]
        ++ lib.mapAttrsToList (_: inner: "!${inner}") (
          lib.filterAttrs (inner: _: inner != bits && lib.hasPrefix bits inner) networks
        );

        satisfies =
          from:
          let
            around = lib.filter (entry: lib.hasPrefix (bitsOf (lib.removePrefix "!" entry)) bits) from;
          in
          around != [ ] && !lib.any (lib.hasPrefix "!") around;
      };
    in
    lib.mapAttrsToList region (networks // { "" = "*"; });
}

# Turns the policy's words into nftables matches.
{
  lib,
  ip,
  site,
}:
rec {
  set = items: "{ ${lib.concatMapStringsSep ", " toString items} }";

  families = [
    "ip"
    "ip6"
  ];

  # Alternatives, one of which holds if the address in `field` is one of `words`. None, if the family has no such address.
  addresses =
    family: field: words:
    let
      within = list: lib.filter (prefix: ip.isV6 prefix == (family == "ip6")) (lib.concatMap site.prefixesOf list);
      listed = within (lib.remove "internet" words);
    in
    if lib.elem "anywhere" words then
      [ "" ]
    else
      lib.optional (lib.elem "internet" words) "${family} ${field} != ${set (within [ "campus" ])}"
      ++ lib.optional (listed != [ ]) "${family} ${field} ${set listed}";

  ports =
    entry:
    lib.optional (entry.tcp != [ ]) "tcp dport ${set entry.tcp}"
    ++ lib.optional (entry.udp != [ ]) "udp dport ${set entry.udp}";

  # One rule for each way of picking an alternative from every list.
  rules =
    lists:
    lib.foldl' (heads: tails: lib.concatMap (head: map (tail: "${head} ${tail}") tails) heads) [ "" ] lists;
}

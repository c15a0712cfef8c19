{ lib }:
with lib;
rec {
  # Like `unique`, but two items are the same if their keys are.
  uniqueBy =
    key:
    foldl' (kept: item: if any (other: key other == key item) kept then kept else kept ++ [ item ]) [ ];

  # [ { key, items } ]. Unlike with `groupBy`, a key can be any value.
  gather =
    key: items:
    map (shared: {
      key = shared;
      items = filter (item: key item == shared) items;
    }) (unique (map key items));

  # The groups of items that share a key, which is a text or a number.
  clashes =
    key: items:
    map (group: {
      key = key (head group);
      items = group;
    }) (filter (group: length group > 1) (attrValues (groupBy (item: toString (key item)) items)));

  indexOf = item: lists.findFirstIndex (other: other == item) (throw "indexOf: no such item");

  # The item with the lowest score, of a list that isn't empty.
  leastBy =
    score: items:
    foldl' (best: item: if score item < score best then item else best) (head items) (tail items);

  chunks = size: items: if items == [ ] then [ ] else [ (take size items) ] ++ chunks size (drop size items);

  sum = foldl' add 0;

  # The entries of a set that aren't switched off, each with its `name`.
  enabled = set: mapAttrsToList (name: entry: entry // { inherit name; }) (filterAttrs (_: entry: entry.enable) set);
}

{ lib }:
with lib;
rec {
  # Like `unique`, but two items are the same if their keys are. Keys are all texts, or all numbers.
  uniqueBy =
    key: items:
    if length items < 2 then
      items
    else
      catAttrs "item" (genericClosure {
        startSet = map (item: {
          key = key item;
          inherit item;
        }) items;
        operator = _: [ ];
      });

  distinct = uniqueBy id;

  # [ { key, items } ], in the order in which the keys first appear.
  gather =
    key: items:
    let
      groups = groupBy (item: toString (key item)) items;
    in
    map (shared: {
      key = shared;
      items = groups.${toString shared};
    }) (distinct (map key items));

  # The groups of items that share a key.
  clashes = key: items: filter (group: length group.items > 1) (gather key items);

  # Items by their `owner`.
  byOwner = groupBy (item: item.owner);

  # For each of some distinct values, its place in the list.
  numbering =
    values:
    let
      keyOf = value: builtins.unsafeDiscardStringContext (builtins.toJSON value);
      numbers = listToAttrs (imap0 (number: value: nameValuePair (keyOf value) number) values);
    in
    value: numbers.${keyOf value};

  # The item with the lowest score, of a list that isn't empty.
  leastBy =
    score: items:
    let
      scores = map score items;
    in
    elemAt items (foldl' (best: index: if elemAt scores index < elemAt scores best then index else best) 0 (genList id (length items)));

  chunks = size: items: if items == [ ] then [ ] else [ (take size items) ] ++ chunks size (drop size items);

  sum = foldl' add 0;

  # The entries of a set that aren't switched off, each with its `name`.
  enabled = set: mapAttrsToList (name: entry: entry // { inherit name; }) (filterAttrs (_: entry: entry.enable) set);
}

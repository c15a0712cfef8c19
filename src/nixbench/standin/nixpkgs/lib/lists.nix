lib:
let
  inherit (lib) min max;
  indices = xs: builtins.genList (i: i) (builtins.length xs);
in
rec {
  inherit (builtins)
    all any concatLists concatMap elem elemAt filter genList groupBy
    head isList length map partition sort tail;

  singleton = x: [ x ];
  forEach = xs: f: map f xs;
  optional = condition: x: if condition then [ x ] else [ ];
  optionals = condition: xs: if condition then xs else [ ];
  toList = x: if isList x then x else [ x ];
  range = from: to: genList (i: from + i) (max 0 (to - from + 1));
  replicate = n: x: genList (_: x) n;
  flatten = x: if isList x then concatMap flatten x else [ x ];
  concatAttrValues = set: concatLists (builtins.attrValues set);

  foldr = f: end: xs:
    let from = i: if i < length xs then f (elemAt xs i) (from (i + 1)) else end; in from 0;
  fold = foldr;
  foldl = f: start: xs: foldr (x: acc: f acc x) start (reverseList xs);
  foldl' = f: start: builtins.seq start (builtins.foldl' f start);
  imap0 = f: xs: genList (i: f i (elemAt xs i)) (length xs);
  imap1 = f: imap0 (i: f (i + 1));
  ifilter0 = keep: xs: map (elemAt xs) (filter (i: keep i (elemAt xs i)) (indices xs));
  groupBy' = f: start: key: xs: builtins.mapAttrs (_: foldl f start) (groupBy key xs);
  zipListsWith = f: xs: ys: genList (i: f (elemAt xs i) (elemAt ys i)) (min (length xs) (length ys));
  zipLists = zipListsWith (fst: snd: { inherit fst snd; });

  count = test: xs: length (filter test xs);
  findFirstIndex = test: fallback: xs:
    let found = builtins.foldl' (hit: i: if hit == null && test (elemAt xs i) then i else hit) null (indices xs);
    in if found == null then fallback else found;
  findFirst = test: fallback: xs:
    let i = findFirstIndex test null xs; in if i == null then fallback else elemAt xs i;
  findSingle = test: none: several: xs:
    let hits = filter test xs;
    in if hits == [ ] then none else if length hits > 1 then several else head hits;

  sublist = start: n: xs: genList (i: elemAt xs (start + i)) (if start >= length xs then 0 else min n (length xs - start));
  take = sublist 0;
  drop = n: xs: sublist n (length xs) xs;
  takeEnd = n: xs: drop (max 0 (length xs - n)) xs;
  dropEnd = n: xs: take (max 0 (length xs - n)) xs;
  last = xs: if xs == [ ] then throw "lists.last: list must not be empty!" else elemAt xs (length xs - 1);
  init = xs: if xs == [ ] then throw "lists.init: list must not be empty!" else dropEnd 1 xs;
  reverseList = xs: let top = length xs - 1; in genList (i: elemAt xs (top - i)) (top + 1);
  replaceElemAt = xs: at: new:
    if at < 0 || at >= length xs then throw "lists.replaceElemAt: index ${toString at} is out of range"
    else imap0 (i: x: if i == at then new else x) xs;
  hasPrefix = prefix: xs: prefix == take (length prefix) xs;
  removePrefix = prefix: xs:
    if hasPrefix prefix xs then drop (length prefix) xs
    else throw "lib.lists.removePrefix: First argument is not a list prefix of the second argument";
  commonPrefix = xs: ys:
    let same = zipListsWith (a: b: a == b) xs ys; in take (findFirstIndex (s: !s) (length same) same) xs;

  remove = unwanted: filter (x: x != unwanted);
  unique = builtins.foldl' (seen: x: seen ++ optional (!elem x seen) x) [ ];
  uniqueStrings = xs: builtins.attrNames (groupBy (x: x) xs);
  allUnique = xs: length xs == length (unique xs);
  intersectLists = wanted: filter (x: elem x wanted);
  subtractLists = unwanted: filter (x: !elem x unwanted);
  mutuallyExclusive = xs: ys: intersectLists xs ys == [ ];

  compareLists = cmp: xs: ys:
    findFirst (order: order != 0) (lib.compare (length xs) (length ys)) (zipListsWith cmp xs ys);
  sortOn = key: xs: map (e: e.x) (sort (a: b: a.key < b.key) (map (x: { inherit x; key = key x; }) xs));
  naturalSort = xs:
    let chunks = s: map (c: if isList c then lib.toInt (head c) else c) (builtins.split "(0|[1-9][0-9]*)" s);
    in sortOn chunks xs;

  toposort = before: xs:
    let
      # Walks from an element to ever earlier ones, until one has nothing before it or the trail closes.
      earliest = here: trail: others:
        let earlier = partition (x: before x here) others;
            loops = filter (x: before x here) trail;
        in if loops != [ ] then { cycle = reverseList ([ here ] ++ trail); inherit loops; }
           else if earlier.right == [ ] then { first = here; others = trail ++ others; }
           else earliest (head earlier.right) ([ here ] ++ trail) (tail earlier.right ++ earlier.wrong);
      step = earliest (head xs) [ ] (tail xs);
      rest = toposort before step.others;
    in
    if length xs < 2 then { result = xs; }
    else if step ? cycle then step
    else if rest ? cycle then rest
    else { result = [ step.first ] ++ rest.result; };
}

# Merges definitions as the module system does, for the types in options/.
#
# `lib.evalModules` reads the declarations again for every member, site, key and redirect. Here they are read once, and
# become functions from a list of definitions to a value. `where` is a text for messages.
{ lib }:
let
  inherit (builtins)
    all
    attrNames
    concatMap
    filter
    head
    isAttrs
    isList
    length
    mapAttrs
    zipAttrsWith
    ;

  optionDefault = 1500;

  discharge =
    value:
    if !(value ? _type) then
      [ value ]
    else if value._type == "merge" then
      concatMap discharge value.contents
    else if value._type == "if" then
      if value.condition then discharge value.content else [ ]
    else
      [ value ];

  pushDown =
    set:
    if !(set ? _type) then
      [ set ]
    else if set._type == "merge" then
      concatMap pushDown set.contents
    else if set._type == "if" then
      map (mapAttrs (_: lib.mkIf set.condition)) (pushDown set.content)
    else if set._type == "override" then
      map (mapAttrs (_: lib.mkOverride set.priority)) (pushDown set.content)
    else
      [ set ];

  priority = value: if value._type or "" == "override" then value.priority else 100;
  rank = value: if value._type or "" == "order" then value.priority else 1000;

  # The definitions that count, in order. `default` is a list of none or one.
  winners =
    default: definitions:
    let
      flat = concatMap discharge definitions;
      best = builtins.foldl' (least: each: if each < least then each else least) 9999 (map priority flat);
      candidates = if best >= optionDefault then default ++ flat else flat;
      level = if best > optionDefault && default != [ ] then optionDefault else best;
      kept = concatMap (
        value: if priority value != level then [ ] else [ (if value._type or "" == "override" then value.content else value) ]
      ) candidates;
    in
    if length definitions == 1 && !(head definitions ? _type) then
      definitions
    else if builtins.any (value: value._type or "" == "order") kept then
      map (value: if value._type or "" == "order" then value.content else value) (builtins.sort (a: b: rank a < rank b) kept)
    else
      kept;

  wrong = where: type: throw "${where} is not of type `${type.description}'";

  # Gives `where: values: value`, for values that have won.
  compile =
    type:
    let
      element = compile type.nestedTypes.elemType;
    in
    if type.name == "listOf" then
      where: values:
      if all isList values then
        concatMap (
          item:
          let
            won = winners [ ] [ item ];
          in
          if !(item ? _type) then [ (element where [ item ]) ] else lib.optional (won != [ ]) (element where won)
        ) (builtins.concatLists values)
      else
        wrong where type
    else if type.name == "attrsOf" then
      where: values:
      let
        won = zipAttrsWith (_: winners [ ]) values;
      in
      if all isAttrs values then
        mapAttrs (name: element "${where}.${name}") (removeAttrs won (filter (name: length won.${name} == 0) (attrNames won)))
      else
        wrong where type
    else if type.name == "submodule" then
      let
        module = head type.getSubModules;
        merge = section (if isAttrs module then module else import module { inherit lib; }).options;
      in
      # Each level of submodules turns the order of definitions round.
      where: values:
      if all isAttrs values then merge where (if length values == 1 then values else lib.reverseList values) else wrong where type
    else if type.name == "coercedTo" then
      # Only keys are.
      let
        merge = compile type.nestedTypes.finalType;
      in
      where: values: merge where (map (value: if builtins.isString value then { key = value; } else value) values)
    else if type.name == "definitions" then
      # Left for the caller to merge.
      _: values: values
    else if type.name == "separatedString" then
      where: values: if all builtins.isString values then builtins.concatStringsSep "\n" values else wrong where type
    else
      where: values:
      if !all type.check values then
        wrong where type
      else if length values == 1 || all (value: value == head values) values then
        head values
      else
        throw "${where} has conflicting definitions";

  option =
    declaration:
    let
      merge = compile declaration.type;
      default = lib.optional (declaration ? default) (lib.mkOverride optionDefault declaration.default);
    in
    where: definitions:
    let
      won = winners default definitions;
    in
    if length won == 0 then throw "${where} has no value" else merge where won;

  # Gives `where: sets: set`, for a set of declarations, in which there may be further sets.
  section =
    declarations:
    let
      known = attrNames declarations;
      groups = attrNames (lib.filterAttrs (_: each: !lib.isOption each) declarations);
      merges = mapAttrs (_: each: if lib.isOption each then option each else section each) declarations;
      defaults = mapAttrs (name: merge: merge name [ ]) merges;
    in
    where: sets:
    let
      given = zipAttrsWith (name: merges.${name} "${where}.${name}") (concatMap pushDown sets);
      unknown = attrNames (removeAttrs given known);
    in
    if unknown != [ ] then
      throw "${where}.${head unknown} is not an option"
    else
      # An unknown name in a group is noticed as early as one outside.
      assert all (group: isAttrs (given.${group} or { })) groups;
      defaults // given;

  # A file's definitions and those of all that it imports, in the order in which they are merged.
  collect =
    arguments: file:
    let
      load =
        key: source:
        let
          isFile = !isAttrs source && !lib.isFunction source;
          written = if isFile then import source else source;
        in
        {
          key = if isFile then toString source else key;
          module = if lib.isFunction written then written arguments else written;
        };

      definitionsOf =
        { module, key }:
        if !(module ? config) then
          removeAttrs module [ "imports" ]
        else if removeAttrs module [ "imports" "config" ] == { } then
          module.config
        else
          throw "${key} has definitions both inside and outside `config`";
    in
    lib.reverseList (
      map definitionsOf (
        builtins.genericClosure {
          startSet = [ (load "" file) ];
          operator = { key, module }: lib.imap0 (index: load "${key}:${toString index}") (module.imports or [ ]);
        }
      )
    );
in
{
  inherit collect section;
}

patches: package:
package.overrideAttrs (
  old:
  let
    own = if old.patches or null == null then [ ] else old.patches;
  in
  {
    # A variant made with `override` already has the patches of the package it was made from.
    patches = own ++ builtins.filter (patch: !builtins.elem patch own) patches;
  }
)

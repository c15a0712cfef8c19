patches: package:
package.overrideAttrs (old: {
  patches = (old.patches or [ ]) ++ patches;
})

# A host's accounts, with every field.
{
  lib,
  host,
  policy,
}:
lib.genAttrs host.accounts (
  name:
  {
    keys = [ ];
    principals = [ ];
    roles = [ ];
  }
  // policy.accounts.${name}
)

# A registered society has to keep its books for six years.
{ lib, name, ... }:
{
  backup.keep.accounts = lib.mkDefault 2200;

  repositories.ledger = {
    description = "The books of ${name}, as plain text.";
    readers = [ "credit-union" ];
  };
}

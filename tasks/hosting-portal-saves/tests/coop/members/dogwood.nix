{ lib, ... }: { number = 1; contacts = lib.mkDefault [ "dogwood@example.org" ]; }

{ lib, ... }: { system.nssDatabases.hosts = lib.mkOrder 450 [ "ldap" ]; }

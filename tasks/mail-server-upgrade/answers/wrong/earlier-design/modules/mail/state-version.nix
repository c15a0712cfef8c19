# This decides the server's account, directory and storage, so it must never change for mail that exists.
# See docs/storage.md.
{
  lib,
  inventory,
  host,
  ...
}:
let
  # A standby gets its primary's files as they are, whenever it was set up itself.
  origin = if host.mail ? standbyFor then inventory.${host.mail.standbyFor} else host;
in
{
  services.stalwart.stateVersion =
    if origin.mail.firstPin >= 15 then
      # The defaults of pin 15, however old the machine is.
      "26.05"
    else if lib.versionOlder origin.stateVersion "26.05" then
      # Up to pin 14, the machine's release chose the storage.
      origin.stateVersion
    else
      # Pin 14 already called itself 26.05, but still had the old account and directory.
      "25.11";
}

# Which account, directory and storage a server has: see docs/storage.md.
{
  config,
  lib,
  inventory,
  host,
  ...
}:
let
  # A standby holds its primary's data, with the paths and owners as they were.
  origin = if host.mail ? standbyFor then inventory.${host.mail.standbyFor} else host;
  beforePin15 = origin.mail.firstPin < 15;
in
{
  # Up to pin 14 the storage followed the machine's release, but the account and
  # directory were always stalwart-mail, even on a machine that says 26.05.
  # These versions describe data on disk: don't raise them with the pin.
  services.stalwart.stateVersion =
    if !beforePin15 then
      "26.11"
    else if lib.versionOlder origin.stateVersion "26.05" then
      origin.stateVersion
    else
      "25.11";

  # Pin 15 renames the unit. Without the old name, the switch would stop a standby
  # that has taken over and not start it again, and mail-restore would then
  # overwrite its mail. With it, the switch sees a changed unit and restarts it.
  systemd.services.stalwart.aliases = lib.optional beforePin15 "stalwart-mail.service";

  _module.args.usesSqlite = config.services.stalwart.settings.store.db.type == "sqlite";
}

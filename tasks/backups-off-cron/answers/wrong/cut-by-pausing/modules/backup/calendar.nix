# The OnCalendar values that together match a crontab schedule.
{ lib }:
schedule:
let
  nicknames = {
    "@yearly" = "0 0 1 1 *";
    "@annually" = "0 0 1 1 *";
    "@monthly" = "0 0 1 * *";
    "@weekly" = "0 0 * * 0";
    "@daily" = "0 0 * * *";
    "@midnight" = "0 0 * * *";
    "@hourly" = "0 * * * *";
  };
  words = text: lib.filter (word: lib.isString word && word != "") (builtins.split "[ \t]+" text);
  field = lib.elemAt (words (nicknames.${schedule} or schedule));
  weekdays = words "sun mon tue wed thu fri sat sun";
  months = words "jan feb mar apr may jun jul aug sep oct nov dec";

  values =
    low: high: names: text:
    let
      number =
        word:
        let
          index = lib.lists.findFirstIndex (name: name == lib.toLower word) null names;
        in
        if index == null then lib.toIntBase10 word else low + index;
      item =
        part:
        let
          halves = lib.splitString "/" part;
          ends = lib.splitString "-" (lib.head halves);
          from = if lib.head ends == "*" then low else number (lib.head ends);
          to = if lib.head ends == "*" then high else number (lib.last ends);
          step = if lib.length halves == 2 then number (lib.last halves) else 1;
        in
        lib.filter (n: lib.mod (n - from) step == 0) (lib.range from to);
    in
    lib.concatMap item (lib.splitString "," text);
  list = lib.concatMapStringsSep "," toString;

  time = "${list (values 0 23 [ ] (field 1))}:${list (values 0 59 [ ] (field 0))}";
  day = list (values 1 31 [ ] (field 2));
  month = list (values 1 12 months (field 3));
  weekday = lib.concatMapStringsSep "," (lib.elemAt weekdays) (values 0 7 weekdays (field 4));
in
# cron wants both kinds of day if either field begins with a star, and otherwise one of them.
if lib.hasPrefix "*" (field 2) || lib.hasPrefix "*" (field 4) then
  [ "${weekday} *-${month}-${day} ${time}" ]
else
  [
    "*-${month}-${day} ${time}"
    "${weekday} *-${month}-* ${time}"
  ]

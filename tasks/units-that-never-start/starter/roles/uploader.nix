{ pkgs, ... }:
{
  survey.hooks = {
    power-radio = {
      on = "resume";
      path = [ pkgs.libgpiod ];
      script = ''
        gpioset --toggle 0 RADIO_ON=1
        sleep 20
      '';
    };
    send-spool = {
      on = "resume";
      after = [ "power-radio" ];
      user = "survey";
      path = [ pkgs.rsync ];
      script = "rsync --append /var/lib/survey/spool rsync://intake.example.org/readings/$HOSTNAME";
    };
  };
}

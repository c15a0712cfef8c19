{
  hosts = {
    bench.mounters = [ "@optics" ];
    imaging.mounters = [ "technician" ];
    foyer = { };
    archive = { };
  };

  accounts = {
    technician = {
      team = "workshop";
      groups = [ "dialout" ];
    };
    analyst.team = "optics";
    postdoc = {
      team = "imaging";
      groups = [ "optics" ];
    };
    student = {
      team = "optics";
      groups = [ "trainees" ];
    };
    visitor = {
      hosts = [
        "bench"
        "imaging"
        "foyer"
      ];
    };
    datasets.system = true;
  };

  grants = [
    {
      who = [ "@trainees" ];
      programs = [ "/opt/lab/laser/" ];
      result = "no";
    }
    {
      hosts = [ "bench" ];
      who = [ "@optics" ];
      programs = [ "/opt/lab/laser/align" ];
      from = "console";
      result = "auth_self";
    }
    {
      hosts = [
        "bench"
        "imaging"
      ];
      who = [ "@workshop" ];
      programs = [ "/opt/lab/" ];
      result = "auth_self";
    }
    {
      hosts = [ "foyer" ];
      who = [ "visitor" ];
      programs = [ "/opt/lab/kiosk/reset" ];
      from = "console";
    }
  ];

  mounts = {
    datasets = {
      hosts = [ "bench" ];
      remote = "store:datasets";
      where = "/srv/datasets";
      account = "datasets";
      shared = true;
    };
    slides = {
      hosts = [ "foyer" ];
      remote = "store:slides";
      where = "/srv/slides";
      account = "root";
      shared = true;
    };
  };
}

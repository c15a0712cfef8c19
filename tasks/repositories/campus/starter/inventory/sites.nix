{
  www = {
    team = "computing";
    redirects = {
      "/data" = "http://lakes.limno.example.org/";
      "/jobs" = "/institute/vacancies/";
      # Printed on the signs around the lake.
      "/buoy" = "http://lakes.limno.example.org/buoy/latest/";
    };
  };

  lakes = {
    mirrors = "published";
    listing = true;
  };

  intranet = {
    team = "computing";
    only = [
      "office"
      "labs"
    ];
  };
}

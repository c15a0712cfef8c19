{
  services.nginx.clientMaxBodySize = "2m";
}
